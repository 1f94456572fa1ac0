# Sheets of water that tear into lace, a rebounding jet, glinting drops, foam and breaking ripples
# color: #48b0ff
# anchor: floor
# scale: {1|1.4}
init --width 100 --height 90 --duration 1500

# The surface is at y = 18.
add-emitter --name pool --y 18 --burst 1 --lifetime 1480
set-particle --emitter pool --sprite soft --plane xz --color-gradient "#1060d0" --size-keys "16@0:ease-out,29@1" \
  --opacity-keys "1@0,0.7@0.6,0@1"
set-material --emitter pool --additive 0.1
add-emitter --name ripples --y 18 --burst 1 --interval 240 --repeat 3 --lifetime 1000
set-particle --emitter ripples --sprite ring --plane xz --blend alpha --size-keys "5@0:ease-out,23@1" --angle-spread 180
set-material --emitter ripples --ramp "#1870e0@0.1,#48b0ff@0.6,#e0f8ff@1" --erode-keys "0@0.1,0.95@1" \
  --erode-tile 1.5,1.5 --erode-softness 0.25 --layer 1

# Cells eat the foam on the surface, and leave a web.
add-emitter --name foam --y 18 --burst 1 --at 40 --interval 380 --repeat 2 --lifetime 1000
set-particle --emitter foam --sprite smoke --plane xz --blend alpha --size-keys "8@0:ease-out,19@1" --angle-spread 180
set-material --emitter foam --ramp "#78c8ff@0.2,#e8f8ff@0.8" --erode-map cells --erode-keys "0.2@0,0.95@1" \
  --erode-tile 1.6,1.6 --layer 2

add-emitter --name mist --shape sphere --radius 7 --y 26 --burst 10 --at 60 --lifetime 850 --lifetime-spread 200 \
  --speed 105 --speed-spread 60 --cone-angle 80
set-forces --emitter mist --drag 3.6 --gravity -45
set-particle --emitter mist --sprite smoke --color-gradient "#78c0ff,#48b0ff" --size-keys "4@0:ease-out,9@1" \
  --opacity-keys "0@0,0.25@0.2,0@1" --angle-spread 180
set-material --emitter mist --additive 0.3 {|--soft 10} --layer 3

# Each stretched puff is a sheet of water, which cells open into lace with white rims. In 3D, one fast lap of a
# leaning emitter throws them all round.
add-emitter --name crown --shape arc {--arc 42,138 --radius 11 --y 13 --outward --even --burst 9|} \
  {|--arc 0,0 --radius 8 --y 22 --spin 12000 --dir-x 0.7 --dir-y 1 --rate 333 --stop 30} --lifetime 640 \
  --lifetime-spread 70 --speed 130 --speed-spread 35
set-forces --emitter crown --drag 5.5 --gravity -22
set-particle --emitter crown --sprite smoke --blend alpha --stretch 2.3 --size-keys "1.5@0:ease-out,6.4@0.4,7@1" \
  --size-spread 0.15 --opacity-keys "0.75@0"
set-material --emitter crown --cutoff 0.15 --warp 0.04,1.5 --ramp "#e0f8ff@0.2,#78d0ff@0.5,#2890f8@0.85" \
  --erode-map cells --erode-keys "0.15@0,0.4@0.4,0.95@1" --erode-sweep 0,-0.15 --erode-tile 1,1.2 \
  --erode-softness 0.06 --erode-edge "#d0f4ff,0.05" --additive 0.15 {|--soft 3} --layer 4

# Stretched flames shoot past the sheets as points, and streaks shred them into spray.
copy-emitter --name crown --to points
edit-emitter --name points --speed 175 --lifetime 520
set-particle --emitter points --sprite flame --aspect 0.6 --size-keys "1.5@0:ease-out,6@0.4,6@1" --opacity-keys "0.9@0"
set-material --emitter points --ramp "#e0f8ff@0.2,#48b0ff@0.55,#1870e0@0.9" --erode-map streaks --erode-sweep 0,0.3 \
  --erode-tile 0.5,0.5 --additive 0 --layer 3

# The water closes over and throws up a column.
add-emitter --name column --shape cone --radius 2 --y 23 --burst 2 --at 380 --interval 60 --repeat 2 --lifetime 700 \
  --speed 130 --speed-spread 30 --cone-angle 10
set-forces --emitter column --drag 3.6 --gravity -55
set-particle --emitter column --sprite smoke --blend alpha --aspect 0.26 --size-keys "3@0:ease-out,16@0.45,15@1" \
  --opacity-keys "0.75@0" --angle-spread 4
set-material --emitter column --cutoff 0.15 --warp 0.04,1.5 --ramp "#e0f8ff@0.2,#78d0ff@0.5,#2890f8@0.85" \
  --erode-map cells --erode-keys "0.1@0,0.35@0.45,0.95@1" --erode-sweep 0,-0.2 --erode-tile 0.8,1.6 \
  --erode-softness 0.06 --erode-edge "#d0f4ff,0.05" --additive 0.15 {|--soft 3} --layer 4

add-emitter --name froth --shape {ellipse --radii 10,1|ring --radius 8} --outward --even --y 20 --burst 9 \
  --interval 380 --repeat 2 --lifetime 520 --lifetime-spread 120 --speed 36 --speed-spread 22
set-forces --emitter froth --drag 4
set-particle --emitter froth --sprite billow --sprite-random --sprite-fps 18 --blend alpha \
  --size-keys "1.5@0:ease-out,2.8@0.3,2.2@1" --size-spread 0.3 --aspect 1.25
set-material --emitter froth --cell-blend --ramp "#48b0ff@0.15,#f0fcff@0.65" --erode-map cells \
  --erode-keys "0@0.2,1@1" --erode-tile 0.5,0.5 {|--lit 0.4 --soft 3} --layer 5

add-emitter --name drops --shape cone --radius 6 --y 19 --burst 36 --interval 340 --repeat 2 --lifetime 950 \
  --speed 165 --speed-spread 50 --cone-angle 56
set-forces --emitter drops --gravity -290 --drag 0.7
add-collider --emitter drops --floor 17.9 --kill
set-particle --emitter drops --sprite droplet --angle 180 --blend alpha --size-keys "0.3@0,0.7@0.3,0.5@0.85,0@1" \
  --size-spread 0.55 --streak 18
set-material --emitter drops --ramp "#1878e8@0.6,#60c0ff@0.86,#ffffff@0.97" --layer 6
add-emitter --name plops {--shape box --size-y 10|} --burst 1 --lifetime 240
set-particle --emitter plops --sprite ring --plane xz --blend alpha --color-gradient "#78c8ff" \
  --size-keys "0.3@0:ease-out,2.8@1" --opacity-keys "1@0.3,0@1"
set-material --emitter plops --layer 2
add-subemitter --parent drops --on collision --emitter plops --probability 0.4
