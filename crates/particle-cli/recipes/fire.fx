# Licking flames over a flickering glow, with embers and smoke
# color: #ff7a1f
# anchor: floor
# scale: {1|1.3}
init --width 64 --height 100 --duration 500 --loop

add-emitter --name smoke --shape sphere --radius 6 --y 48 --rate 12 --lifetime 1700 --lifetime-spread 200 \
  --speed 23 --speed-spread 4 --cone-angle 25
set-forces --emitter smoke --turbulence 14,0.05 --drag 0.3 --wind 2,3
set-particle --emitter smoke --sprite smoke --blend alpha --color-gradient "#803818,#4c4442@0.35,#5c5c60" \
  --size-keys "3.5@0,7.5@1" --size-spread 0.25 --opacity-keys "0@0,0.5@0.3,0@1" --angle-spread 180 --rotation-spread 40

# Light on the air and on the ground. Overlapping pulses of uneven size make it flicker.
add-emitter --name glow --y 28 --rate 10 --lifetime 400 --lifetime-spread 100
set-particle --emitter glow --sprite soft --color-gradient "#ff4a10" --size-keys "17@0,19@1" --size-spread 0.2 \
  --aspect 0.85 --opacity-keys "0@0,0.2@0.4,0@1"
add-emitter --name ground-glow --y 11 --rate 8 --lifetime 400 --lifetime-spread 100
set-particle --emitter ground-glow --sprite soft --plane xz --color-gradient "#ff6418" --size-keys "17@0,18@1" \
  --size-spread 0.15 --opacity-keys "0@0,0.45@0.4,0@1"

# Each tongue grows in place, then tears away and narrows. The outer ones cover, so that the fire keeps its colour.
add-emitter --name flames --shape {ellipse --radii 12,2|disc --radius 12} --y 18 --rate {44|56} --lifetime 800 --lifetime-spread 220 \
  --speed 34 --speed-spread 10 --cone-angle 14
set-forces --emitter flames --speed-keys "0.4@0,1@0.4" --wind 0,44 --radial -18 --turbulence 60,0.06 --turbulence-drift 2 --drag 0.5
set-particle --emitter flames --sprite flame --blend alpha --color-gradient "#ff7a1f,#ff5c12@0.35,#e0340a@0.7,#901806" \
  --size-keys "3@0:ease-out,7@0.28,5@0.6,1@1" --size-spread 0.25 --aspect 0.75 --opacity-keys "0@0,0.7@0.15,0.65@0.65,0@1" \
  --angle-spread 12 --rotation-spread 25 --intensity 1.15

add-emitter --name tongues --shape {ellipse --radii 9.5,1.5|disc --radius 10} --y 17 --rate 36 --lifetime 640 --lifetime-spread 160 \
  --speed 32 --speed-spread 10 --cone-angle 12
set-forces --emitter tongues --speed-keys "0.4@0,1@0.4" --wind 0,44 --radial -18 --turbulence 60,0.06 --turbulence-drift 2 --drag 0.5
set-particle --emitter tongues --sprite flame --color-gradient "#ffb040,#ff9a24@0.4,#ff6010" \
  --size-keys "2.5@0:ease-out,5.6@0.3,1.5@1" --size-spread 0.25 --aspect 0.7 --opacity-keys "0@0,0.45@0.2,0.4@0.6,0@1" \
  --angle-spread 10 --rotation-spread 25

add-emitter --name heart --shape {ellipse --radii 6,1|disc --radius 6} --y 16 --rate 18 --lifetime 450 --speed 16 --speed-spread 6
set-particle --emitter heart --sprite flame --color-gradient "#ffe8b0,#ffc060" --size-keys "2.5@0,4@0.4,2@1" \
  --opacity-keys "0@0,0.4@0.3,0@1" --angle-spread 12

add-emitter --name embers --shape sphere --radius 11 --y 25 --rate 26 --lifetime 1300 --lifetime-spread 450 \
  --speed 38 --speed-spread 14 --cone-angle 55
set-forces --emitter embers --wind 0,34 --drag 1.1 --turbulence 100,0.07 --turbulence-drift 1
set-particle --emitter embers --sprite soft --color-gradient "#ffd080,#ff7a1f@0.5,#ff3808" --intensity 2.5 \
  --size-keys "0@0,0.36@0.1,0.28@0.7,0@1" --size-spread 0.45 --streak 35 --twinkle 0.6
