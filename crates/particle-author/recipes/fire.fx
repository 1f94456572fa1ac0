# Licking flames over a flickering glow, with embers and smoke
# color: #ff7a1f
# anchor: floor
# scale: {1|1.35}
init --width 64 --height 100 --duration 500 --loop

add-emitter --name smoke --shape sphere --radius 6 --y 54 --rate 11 --lifetime 1500 --lifetime-spread 200 \
  --speed 24 --speed-spread 4 --cone-angle 30
set-forces --emitter smoke --turbulence 12,0.1 --drag 0.4 --wind 0,3
set-particle --emitter smoke --sprite smoke --blend alpha --color-gradient "#b84818,#70625c@0.4,#88888c" \
  --size-keys "4@0,8@1" --size-spread 0.25 --opacity-keys "0@0,0.4@0.35,0@1" --angle-spread 60 --rotation-spread 40

# Light on the air and on the ground. Overlapping pulses of uneven size make it flicker.
add-emitter --name glow --y 34 --rate 10 --lifetime 400 --lifetime-spread 100
set-particle --emitter glow --sprite soft --color-gradient "#ff4a10" --size-keys "17@0,19@1" --size-spread 0.2 \
  --aspect 0.85 --opacity-keys "0@0,0.26@0.4,0@1"
add-emitter --name ground-glow --y 9 --rate 8 --lifetime 400 --lifetime-spread 100
set-particle --emitter ground-glow --sprite soft --plane xz --color-gradient "#ff6418" --size-keys "19@0,20@1" \
  --size-spread 0.15 --opacity-keys "0@0,{0.5|0.4}@0.4,0@1"

# Each tongue grows in place, then tears away and narrows as it is drawn in over the middle.
add-emitter --name flames --shape {ellipse --radii 15,2|disc --radius 18} --y 20 --rate {44|50} \
  --lifetime 900 --lifetime-spread 240 --speed 40 --speed-spread 12 --cone-angle 10
set-forces --emitter flames --speed-keys "0.35@0,1@0.4" --wind 0,{72|84} --radial -{34|46} --drag 0.5 \
  --turbulence {44|36},0.11 --turbulence-drift 2
set-particle --emitter flames --sprite flame --blend alpha --streak 110 \
  --color-gradient "#ff6a18,#ff5410@0.35,#e8340a@0.7,#b01c06" \
  --size-keys "3.5@0:ease-out,7.4@0.28,5@0.6,0@1" --size-spread 0.25 --aspect 0.78 \
  --opacity-keys "0@0,{0.7|0.25}@0.15,0.75@0.7,0@1" --angle-spread 10 --rotation-spread 12

add-emitter --name tongues --shape {ellipse --radii 13,1.5|disc --radius 18} --y 19 --rate {30|44} \
  --lifetime 720 --lifetime-spread 180 --speed 38 --speed-spread 12 --cone-angle 10
set-forces --emitter tongues --speed-keys "0.35@0,1@0.4" --wind 0,{72|84} --radial -{30|44} --drag 0.5 \
  --turbulence {44|36},0.11 --turbulence-drift 2
set-particle --emitter tongues --sprite flame --color-gradient "#ffa038,#ff9a24@0.5,#ff6010" \
  --size-keys "2.5@0:ease-out,6.2@0.3,0.5@1" --size-spread 0.25 --aspect 0.7 --streak 110 \
  --opacity-keys "0@0,{0.36|0.46}@0.2,0.42@0.65,0@1" --angle-spread 10 --rotation-spread 12

add-emitter --name heart --shape {ellipse --radii 8,1|disc --radius 11} --y 17 --rate {14|26} --lifetime 450 \
  --speed 16 --speed-spread 6
set-particle --emitter heart --sprite flame --color-gradient "#ffe8c0,#ffd090" --size-keys "3@0,4.6@0.4,2@1" \
  --opacity-keys "0@0,0.4@0.3,0@1" --angle-spread 12

add-emitter --name embers --shape sphere --radius 13 --y 34 --rate 38 --lifetime 1150 --lifetime-spread 350 \
  --speed 42 --speed-spread 16 --cone-angle 55
set-forces --emitter embers --wind 0,38 --drag 1.2 --turbulence 85,0.1 --turbulence-drift 1
set-particle --emitter embers --sprite soft --color-gradient "#ffd080,#ff7a1f@0.5,#ff3808" --intensity 2.5 \
  --size-keys "0@0,0.34@0.1,0.28@0.7,0@1" --size-spread 0.45 --streak 35 --twinkle 0.6
