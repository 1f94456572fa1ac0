# Chunky flames in a few flat colours, with square embers
# color: #ff7a1f
# anchor: floor
# scale: {1|1.45}
init --width 70 --height 100 --duration 500 --loop

# Each root sends up a column of shrinking squares, which makes a stepped tongue that tears away.
add-emitter --name roots --shape {edge --size-x 30|ring --radius 14} --y 22 --rate {10|12} --lifetime 300
set-particle --emitter roots --sprite square --blend alpha --color-gradient "#e03c10" --size-keys "0@0,2.6@0.5,0@1"
set-material --emitter roots --filter nearest --cutoff 0.5
add-emitter --name licks --rate 30 --lifetime 720 --speed 44
set-forces --emitter licks --wind 0,66 --turbulence 70,0.08 --turbulence-drift 2
set-particle --emitter licks --sprite square --blend alpha --color-gradient "#e03c10@0.8,#801c18@0.81" \
  --size-keys "3@0.25,0.44@0.94,0@1"
set-material --emitter licks --filter nearest --cutoff 0.5
add-subemitter --parent roots --on step --emitter licks

add-emitter --name flames --shape {edge --size-x 24|disc --radius 13} --y 17 --rate 24 --lifetime 560 \
  --lifetime-spread 100 --speed 14
set-forces --emitter flames --wind 0,90
set-particle --emitter flames --sprite pixel-puff --blend alpha --size-keys "6.25@0.94,0@1"
set-material --emitter flames --filter nearest --ramp "#e03c10"

add-emitter --name inner-roots --shape {edge --size-x 18|disc --radius 9} --y 20 --rate 10 --lifetime 300
set-particle --emitter inner-roots --sprite square --blend alpha --color-gradient "#ff8c20" \
  --size-keys "0@0,2.2@0.5,0@1"
set-material --emitter inner-roots --filter nearest --cutoff 0.5 --layer 1
add-emitter --name inner-licks --rate 24 --lifetime 540 --speed 40
set-forces --emitter inner-licks --wind 0,80 --turbulence 70,0.08 --turbulence-drift 2
set-particle --emitter inner-licks --sprite square --blend alpha --color-gradient "#ff8c20" \
  --size-keys "2.6@0.25,0.44@0.94,0@1"
set-material --emitter inner-licks --filter nearest --cutoff 0.5 --layer 1
add-subemitter --parent inner-roots --on step --emitter inner-licks

add-emitter --name heart --shape {edge --size-x 8|disc --radius 4} --y 18 --rate {14|10} --lifetime 480 \
  --lifetime-spread 80 --speed 14
set-forces --emitter heart --wind 0,110
set-particle --emitter heart --sprite pixel-puff --blend alpha --size-keys "6.25@0.94,0@1"
set-material --emitter heart --filter nearest --ramp "#ff8c20@0,#ffd040@{0.62|0.5},#fff8d0@{0.9|0.82}" --ramp-steps \
  --layer 2

add-emitter --name embers --shape sphere --radius 12 --y 46 --rate 8 --lifetime 750 --lifetime-spread 150 --speed 33 \
  --speed-spread 7 --cone-angle 50
set-forces --emitter embers --turbulence 44,0.08
set-particle --emitter embers --sprite square --blend alpha --color-gradient "#ff8c20@0.5,#e03c10@0.51" \
  --size-keys "0.87@0.4,0.44@0.42,0.44@0.94,0@1"
set-material --emitter embers --filter nearest --cutoff 0.5 --layer 3
