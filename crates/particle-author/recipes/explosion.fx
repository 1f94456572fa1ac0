# A flash, a rolling fireball, a shockwave, sparks, debris and smoke
# color: #ff7a1f
# anchor: centre
# scale: {1|1.48}
init --width 100 --height 100 --duration 1500

# Light thrown on the surroundings, behind everything else.
add-emitter --name bloom --burst 1 --lifetime 800
set-particle --emitter bloom --sprite soft --color-gradient "#ff9a40,#ff5a14@0.3,#c02008" \
  --size-keys "16@0:ease-out,27@0.2,24@1" --opacity-keys "0.9@0,0.7@0.3,0@1"

add-emitter --name shockwave --burst 1 --at 20 --lifetime 400
set-particle --emitter shockwave --sprite ring {|--plane xz} --color-gradient "#fff2d8,#ffb060@0.4,#ff6a28" \
  --size-keys "4@0:bezier(0.1,0.7,0.5,0.9),{25|29}@1" --opacity-keys "1@0,0.8@0.35:ease-out,0@1" --intensity 1.3

# Burning fragments, whose trails of smoke give the blast its spiky outline.
add-emitter --name fragments --shape sphere --radius 3 --burst {10|12} --lifetime 370 --lifetime-spread 80 \
  --speed {170|185} --speed-spread 25 --cone-angle 300
set-forces --emitter fragments --drag 2.6 --gravity -90
set-particle --emitter fragments --sprite soft --color-gradient "#ffe0a0,#ff7a1f" --intensity 2 \
  --size-keys "1.3@0,0.8@0.7,0@1" --trail 160 --trail-width 0.9 --glow 0.4
add-emitter --name fumes --rate 180 --lifetime 480 --lifetime-spread 120 --speed 4 --cone-angle 360
set-forces --emitter fumes --wind 0,10
set-particle --emitter fumes --sprite smoke --blend alpha --intensity 1.3 \
  --color-gradient "#ffb050,#f05816@0.16,#64504c@0.4,#606064" --size-keys "0.35@0,1.9@1" --size-spread 0.4 \
  --opacity-keys "0.8@0,0.3@0.4,0@1" --angle-spread 180
add-subemitter --parent fragments --on step --emitter fumes

# Smoke swells out from behind the fire, and outlasts it. Upright puffs are all lit from above.
add-emitter --name smoke --shape sphere --radius 7 --outward --burst 28 --at 130 --lifetime 1220 --lifetime-spread 150 \
  --speed {46|48} --speed-spread 40
set-forces --emitter smoke --drag 3.4 --wind 0,26 --turbulence 22,0.05
set-particle --emitter smoke --sprite smoke --blend alpha --color-gradient "#e86020,#84503c@0.25,#848080@0.48,#9c9ca0" \
  --palette "#ffffff,#c8c8c8,#909090" --size-keys "3@0:ease-out,6.6@0.35,8.8@1" --size-spread 0.3 \
  --opacity-keys "0@0,0.95@0.2,0.85@0.55,0@1" --angle-spread 50 --rotation-spread 25

# The fire covers instead of adding, so it keeps its shape. The first wave cools to soot in patches.
add-emitter --name fireball --shape sphere --radius 5 --outward --burst {40|56} --lifetime 860 --lifetime-spread 240 \
  --speed {150|135} --speed-spread {60|45}
set-forces --emitter fireball --drag 9.5 --wind 0,50 --turbulence 60,0.07
set-particle --emitter fireball --sprite smoke --blend alpha --intensity 2 \
  --color-gradient "#ffc880,#ff9030@0.1,#e85c14@0.26,#882c0c@0.42,#28120c@0.58,#181618@0.74" \
  --size-keys "2@0:ease-out,4.8@0.2,6.6@1" --size-spread 0.35 --opacity-keys "1@0.65,0@1" \
  --angle-spread 180 --rotation-spread 70

# A hotter wave rolls out through it.
add-emitter --name blaze --shape sphere --radius {4|7} --outward --burst {32|56} --lifetime 880 --lifetime-spread 140 \
  --speed {54|88} --speed-spread {42|30}
set-forces --emitter blaze --drag 4.4 --wind 0,36 --turbulence 40,0.09
set-particle --emitter blaze --sprite smoke --blend alpha --intensity 1.8 \
  --color-gradient "#fff0d0,#ffac50@0.2,#ff7a1f@0.42,#a0300a@0.62,#301410@0.84" \
  --size-keys "2.5@0:ease-out,4.8@0.35,4.4@1" --size-spread 0.35 --opacity-keys "0.8@0.35,0.55@0.65,0@1" \
  --angle-spread 180 --rotation-spread 90 --glow 0.1 --glow-size 2

add-emitter --name debris --shape sphere --radius 5 --burst 26 --lifetime 1000 --lifetime-spread 250 \
  --speed 125 --speed-spread 45 --cone-angle 260
set-forces --emitter debris --drag 2.8 --gravity -120
set-particle --emitter debris --sprite square --blend alpha --color-gradient "#ffb050,#d05018@0.3,#605858@0.65" \
  --size-keys "0.42@0,0.42@0.8,0@1" --size-spread 0.55 --aspect 0.7 --angle-spread 180 --rotation-spread 700 \
  --tumble 500

add-emitter --name sparks --shape sphere --radius 4 --outward --burst 70 --lifetime 560 --lifetime-spread 300 \
  --speed 215 --speed-spread 75
set-forces --emitter sparks --drag 5.4 --gravity -50
set-particle --emitter sparks --sprite soft --color-gradient "#fff0c0,#ffa040@0.4,#ff4a10" --intensity 2.2 \
  --size-keys "0.36@0,0.28@0.7,0@1" --size-spread 0.4 --streak 80

add-emitter --name embers --shape sphere --radius 18 --outward --burst 45 --at 200 --lifetime 1000 \
  --lifetime-spread 290 --speed 44 --speed-spread 26
set-forces --emitter embers --drag 2.4 --wind 0,14 --turbulence 70,0.08
set-particle --emitter embers --sprite soft --color-gradient "#ffa040,#ff5014" --intensity 2.5 \
  --size-keys "0@0,0.36@0.15,0.3@0.7,0@1" --size-spread 0.5 --twinkle 0.7 --twinkle-rate 7 --streak 40

add-emitter --name flash --burst 3 --lifetime 140
set-particle --emitter flash --sprite spark --color-gradient "#ffe8c0,#ff9030" --size-keys "15@0:ease-out,23@0.3,12@1" \
  --size-spread 0.25 --aspect 0.7 --opacity-keys "0.9@0,0.7@0.3,0@1" --angle-spread 180
