# An outlined crown of water with round tips, fat drops, foam and flat ripples
# color: #48b0ff
# anchor: floor
# scale: {1|1.4}
init --width 100 --height 90 --duration 1500

# The surface is at y = 18.
add-emitter --name pool --y 18 --burst 1 --lifetime 1400
set-particle --emitter pool --sprite soft --plane xz --blend alpha --size-keys "10@0:ease-out,22@0.4,20@0.7:ease-in,0@1"
set-material --emitter pool --cutoff 0.1 --ramp "#103880@0,#2078e0@0.125,#48b0ff@0.35" --ramp-steps
add-emitter --name ripples --y 18 --burst 1 --interval 260 --repeat 3 --lifetime 900
set-particle --emitter ripples --sprite ring --ring-thickness 0.08 --plane xz --blend alpha --color-gradient "#e8f8ff" \
  --size-keys "6@0:ease-out,23@1" --angle-spread 180
set-material --emitter ripples --cutoff 0.4 --erode-keys "0@0.25,1@1" --erode-softness 0 --erode-edge "#2078e0,0.25" \
  --layer 1

# Each finger of the crown is a drop with a solid trail. It is drawn dark and wide, and gives birth to a narrower one
# that keeps its velocity. The bright ones merge on a higher layer, so a single outline runs round them all.
add-emitter --name outline --shape arc {--arc 46,134 --radius 14 --y 7 --outward --even --burst 7|} \
  {|--arc 0,0 --radius 8 --y 18 --spin 12000 --dir-x 0.55 --dir-y 1 --rate 333 --stop 30} --lifetime 560 --speed 165 \
  --speed-spread 24
set-forces --emitter outline --gravity -90 --drag 2.6
set-particle --emitter outline --sprite circle --blend alpha --color-gradient "#103880" \
  --size-keys "1@0:ease-out,1.7@0.25,1.5@0.55:ease-in,0@1" --trail 560 --trail-sprite square \
  --trail-opacity-keys "1@0" --trail-width-keys "0.65@0,0.7@0.16:ease-in-out,{2.3|2.6}@1"
set-material --emitter outline --layer 2
add-emitter --name water --burst 1 --lifetime 560
set-forces --emitter water --gravity -90 --drag 2.6
set-particle --emitter water --sprite circle --blend alpha --color-gradient "#c8f0ff" \
  --size-keys "0.7@0:ease-out,1.35@0.25,1.15@0.55:ease-in,0@0.95" --trail 560 --trail-sprite square \
  --trail-opacity-keys "1@0" --trail-width-keys "0.5@0,0.56@0.16:ease-in-out,{2.55|2.9}@1" \
  --trail-gradient "#ffffff@0.17,#58bcff@0.18"
set-material --emitter water --layer 3
add-subemitter --parent outline --on birth --emitter water --inherit-velocity 1

# The water closes over and throws up a column, which is filled in the same way.
copy-emitter --name outline --to column
edit-emitter --name column --shape cone --radius 3 --y 19 --outward false --dir-x 0 --dir-y 1 --spin 0 --burst 2 \
  --at 500 --speed 215 --speed-spread 40 --cone-angle 12
add-subemitter --parent column --on birth --emitter water --inherit-velocity 1

add-emitter --name foam --shape {ellipse --radii 11,1|ring --radius 8} --outward --even --y 20 --burst 7 \
  --interval 480 --repeat 2 --lifetime 720 --lifetime-spread 80 --speed 26 --speed-spread 14
set-forces --emitter foam --drag 4
set-particle --emitter foam --sprite billow --sprite-random --sprite-fps 12 --blend alpha \
  --size-keys "1.5@0:ease-out,3.2@0.3:ease-in,0@1" --size-spread 0.25
set-material --emitter foam --cell-blend --cutoff 0.1 --ramp "#103880@0,#90d4ff@0.16,#ffffff@0.4" --ramp-steps --layer 4

add-emitter --name drops --shape cone --radius 6 --y 20 --burst 7 --at 40 --interval 460 --repeat 2 --lifetime 940 \
  --speed 175 --speed-spread 30 --cone-angle 48
set-forces --emitter drops --gravity -310 --drag 0.6
add-collider --emitter drops --floor 17.9 --kill
set-particle --emitter drops --sprite soft --blend alpha --size-keys "0.6@0,1.3@0.3,1@0.85,0@1" --size-spread 0.4 \
  --streak 20
set-material --emitter drops --cutoff 0.1 --ramp "#103880@0,#90d4ff@0.24" --ramp-steps --layer 1
