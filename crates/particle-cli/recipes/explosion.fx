# A flash, a rolling fireball, a shockwave, sparks, debris and smoke
# color: #ff7a1f
# anchor: centre
# scale: {1|1.35}
init --width 100 --height 100 --duration 1500

# Light thrown on the surroundings, behind everything else.
add-emitter --name bloom --burst 1 --lifetime 750
set-particle --emitter bloom --sprite soft --color-gradient "#ffb060,#ff5a14@0.3,#c02008" \
  --size-keys "16@0:ease-out,28@0.2,24@1" --opacity-keys "0.9@0:ease-out,0@1"

add-emitter --name shockwave --burst 1 --at 20 --lifetime 430
set-particle --emitter shockwave --sprite ring {|--plane xz} --color-gradient "#fff2d8,#ffb060@0.4,#ff6a28" \
  --size-keys "4@0:bezier(0.1,0.7,0.4,1),{24.5|28}@1" --opacity-keys "1@0,0.6@0.4:ease-out,0@1"

# Smoke swells out from behind the fire, and outlasts it.
add-emitter --name smoke --shape sphere --radius 9 --outward --burst {26|36} --at 90 --lifetime 1200 --lifetime-spread 200 \
  --speed 72 --speed-spread 26
set-forces --emitter smoke --drag 4.6 --wind 0,30 --turbulence 26,0.05
set-particle --emitter smoke --sprite smoke --blend alpha --color-gradient "#c8501c,#5e4038@0.22,#545052@0.45,#68686c" \
  --size-keys "3@0:ease-out,6.2@0.3,8@1" --size-spread 0.3 --opacity-keys "0@0,0.9@0.12,0.7@0.45,0@1" \
  --angle-spread 50 --rotation-spread 30

# Burning fragments, whose trails of smoke give the blast its spiky outline.
add-emitter --name fragments --burst 8 --lifetime 520 --lifetime-spread 120 --shape sphere --radius 4 \
  --speed 140 --speed-spread 30 --cone-angle 290
set-forces --emitter fragments --drag 3 --gravity -70
set-particle --emitter fragments --sprite soft --color-gradient "#ffe0a0,#ff7a1f" --intensity 2 \
  --size-keys "1.6@0,1@0.7,0@1" --glow 0.4
add-emitter --name fumes --rate 80 --lifetime 560 --lifetime-spread 140 --speed 3 --cone-angle 360
set-forces --emitter fumes --wind 0,10
set-particle --emitter fumes --sprite smoke --blend alpha --intensity 1.6 \
  --color-gradient "#ffa040,#d04812@0.14,#40302c@0.36,#3c3c3e" --size-keys "0.7@0:ease-out,2.3@1" --size-spread 0.3 \
  --opacity-keys "0.9@0,0.55@0.35,0@1" --angle-spread 180
add-subemitter --parent fragments --on step --emitter fumes

# The fireball covers instead of adding, so it keeps its shape. Uneven lifetimes cool it in patches.
add-emitter --name fireball --shape sphere --radius 6 --outward --burst {44|64} --lifetime 850 --lifetime-spread 330 \
  --speed 105 --speed-spread 60
set-forces --emitter fireball --drag 8 --wind 0,42 --turbulence 40,0.07
set-particle --emitter fireball --sprite smoke --blend alpha --intensity 2 \
  --color-gradient "#ffd890,#ffa040@0.1,#f06018@0.26,#98280a@0.45,#341a14@0.66,#242224" \
  --size-keys "2@0:ease-out,4.8@0.2,6@1" --size-spread 0.35 --opacity-keys "1@0,0.95@0.6,0@1" \
  --angle-spread 180 --rotation-spread 70

add-emitter --name heat --shape sphere --radius 7 --outward --burst 12 --lifetime 560 --lifetime-spread 160 \
  --speed 50 --speed-spread 30
set-forces --emitter heat --drag 6 --wind 0,40
set-particle --emitter heat --sprite smoke --color-gradient "#ffc060,#ff7a1f@0.4,#e03008" \
  --size-keys "3@0:ease-out,6@1" --opacity-keys "0.35@0,0.3@0.5,0@1" --angle-spread 180 --rotation-spread 90

add-emitter --name debris --shape sphere --radius 5 --burst 22 --lifetime 1000 --lifetime-spread 250 \
  --speed 85 --speed-spread 35 --cone-angle 260
set-forces --emitter debris --drag 2 --gravity -115
set-particle --emitter debris --sprite square --blend alpha --color-gradient "#ffb050,#c04818@0.25,#686060@0.6" \
  --size-keys "0.45@0,0.45@0.8,0@1" --size-spread 0.55 --aspect 0.7 --angle-spread 180 --rotation-spread 700 --tumble 500

add-emitter --name sparks --shape sphere --radius 4 --outward --burst 80 --lifetime 600 --lifetime-spread 320 \
  --speed 150 --speed-spread 70
set-forces --emitter sparks --drag 4.4 --gravity -40
set-particle --emitter sparks --sprite soft --color-gradient "#fff0c0,#ffa040@0.4,#ff4a10" --intensity 2.2 \
  --size-keys "0.42@0,0.3@0.7,0@1" --size-spread 0.4 --streak 70

add-emitter --name embers --shape sphere --radius 16 --outward --burst 45 --at 200 --lifetime 1000 --lifetime-spread 290 \
  --speed 34 --speed-spread 24
set-forces --emitter embers --drag 2.4 --wind 0,10 --turbulence 70,0.08
set-particle --emitter embers --sprite soft --color-gradient "#ffb050,#ff5014" --intensity 2.5 \
  --size-keys "0@0,0.42@0.15,0.3@0.7,0@1" --size-spread 0.5 --twinkle 0.7 --twinkle-rate 7

add-emitter --name flash --burst 3 --lifetime 150
set-particle --emitter flash --sprite spark --color-gradient "#fff4e0,#ffa040" --size-keys "15@0:ease-out,24@0.3,12@1" \
  --size-spread 0.25 --opacity-keys "1@0,0.8@0.3,0@1" --angle-spread 180
