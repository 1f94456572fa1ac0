# A crown of water, a rebounding jet, spray and spreading ripples
# color: #48b0ff
# anchor: floor
# scale: {1|1.4}
init --width 100 --height 90 --duration 1500

# The surface is at y = 18.
add-emitter --name pool --y 17.8 --burst 1 --lifetime 1480
set-particle --emitter pool --sprite soft --plane xz --color-gradient "#1868d0" --size-keys "14@0:ease-out,28@1" \
  --opacity-keys "0.8@0,0.5@0.6,0@1"
add-emitter --name ripples --y 18 --burst 1 --interval 210 --repeat 3 --lifetime 1050
set-particle --emitter ripples --sprite ring --plane xz --color-gradient "#d0f0ff,#48b0ff" \
  --size-keys "4@0:ease-out,24@1" --opacity-keys "0.9@0,0.5@0.4,0@1" --angle-spread 180

add-emitter --name mist --shape sphere --radius 6 --y 24 --burst 18 --at 40 --lifetime 850 --lifetime-spread 200 \
  --speed 120 --speed-spread 70 --cone-angle 75
set-forces --emitter mist --drag 3.6 --gravity -55
set-particle --emitter mist --sprite smoke --color-gradient "#78c0ff,#48b0ff" --size-keys "2.5@0:ease-out,7@1" \
  --opacity-keys "0@0,0.16@0.2,0@1" --angle-spread 180 --rotation-spread 40

# Sheets of water fan out from the rim. A stretched flame points the way that it moves.
add-emitter --name sheets --shape {arc --arc 25,155 --radius 9|ring --radius 7} --y {18|23} {--outward|} \
  --burst {22|30} --lifetime 520 --lifetime-spread 70 --speed {115|105} --speed-spread 25 --cone-angle {0|30}
set-forces --emitter sheets --drag 5 --wind 0,{-40|-130} {|--radial 330}
set-particle --emitter sheets --sprite flame --blend alpha --palette "#c0e8ff,#78c8ff,#48b0ff,#2080e8" \
  --stretch 2.1 --aspect 0.8 --size-keys "1.5@0:ease-out,5.6@0.4,4.6@1" --size-spread 0.25 \
  --opacity-keys "0.75@0,0.55@0.55,0@0.95"

# Each finger of the crown is a drop that draws a ribbon of water behind it.
add-emitter --name crown --shape {edge --size-x 12|ring --radius 7} --y 18.5 --burst {34|46} --lifetime 900 \
  --speed 140 --speed-spread 34 --cone-angle {64|50}
set-forces --emitter crown --gravity -290 --drag 1.1 {|--radial 50}
add-collider --emitter crown --floor 17.9 --kill
set-particle --emitter crown --sprite circle --blend alpha --palette "#c8ecff,#88d0ff,#48b0ff" \
  --size-keys "0.2@0,0.42@0.3,0.22@1" --size-spread 0.4 --opacity-keys "0.9@0.6,0@1" --trail 170 --trail-width 1.7 \
  --streak 10

# The water closes over and throws up a column, which breaks into drops.
add-emitter --name column --shape cone --radius 2.5 --y 24 --rate 60 --start 230 --stop 520 --lifetime 620 \
  --speed 115 --speed-spread 32 --cone-angle 7
set-forces --emitter column --gravity -290
set-particle --emitter column --sprite flame --blend alpha --palette "#c8ecff,#88d0ff,#48b0ff" --aspect 0.42 \
  --size-keys "3.5@0:ease-out,8@0.4,6@1" --size-spread 0.2 --opacity-keys "0@0,0.8@0.1,0.55@0.6,0@1" --angle-spread 5
add-emitter --name jet --shape cone --radius 2 --y 18.5 --rate 170 --start 220 --stop 480 --lifetime 1000 \
  --speed 175 --speed-spread 42 --cone-angle 16
set-forces --emitter jet --gravity -330 --drag 0.3
add-collider --emitter jet --floor 17.9 --kill
set-particle --emitter jet --sprite circle --blend alpha --palette "#c8ecff,#88d0ff,#48b0ff" \
  --size-keys "0.3@0,0.4@0.4,0.25@1" --size-spread 0.55 --opacity-keys "0.85@0.75,0@1" --trail 110 --trail-width 1.4 \
  --streak 16

add-emitter --name foam --shape {ellipse --radii 9,0.3|ring --radius 8} --outward --y 20 --burst {14|24} \
  --lifetime 650 --lifetime-spread 150 --speed 40 --speed-spread 26
set-forces --emitter foam --drag 4
set-particle --emitter foam --sprite smoke --blend alpha --color-gradient "#e0f4ff,#78c4ff" --intensity 1.2 \
  --size-keys "1@0:ease-out,2.4@0.3,1.6@1" --size-spread 0.4 --aspect 1.3 --opacity-keys "0.9@0,0.55@0.4,0@1" \
  --angle-spread 25

add-emitter --name drops --shape cone --radius 6 --y 19 --burst 110 --lifetime 1050 \
  --speed 145 --speed-spread 60 --cone-angle 54
set-forces --emitter drops --gravity -290 --drag 0.8
add-collider --emitter drops --floor 17.9 --kill
set-particle --emitter drops --sprite circle --color-gradient "#d8f4ff,#78c8ff" --size-keys "0.17@0,0.15@1" \
  --size-spread 0.6 --streak 20 --opacity-keys "0@0,0.9@0.2,0.9@0.8,0@1"
add-emitter --name plops {--shape box --size-y 12|} --burst 1 --lifetime 420
set-particle --emitter plops --sprite ring --plane xz --color-gradient "#90d0ff" --size-keys "0.3@0:ease-out,2.8@1" \
  --size-spread 0.4 --opacity-keys "0.8@0,0@1"
add-subemitter --parent drops --on collision --emitter plops --probability 0.35
