# Blocky arcs of water in four flat colours, with a jet, foam and dotted ripples
# color: #48b0ff
# anchor: floor
# scale: {1|1.4}
init --width 100 --height 90 --duration 1500

# The surface is at y = 18. A square of size 0.52 is one pixel when about 50 of them span the field.
add-emitter --name ripples --y 18 --burst 1 --interval 300 --repeat 3 --lifetime 850
set-particle --emitter ripples --sprite ring --ring-thickness 0.14 --plane xz --blend alpha \
  --color-gradient "#48b0ff@0.5,#1858c0@0.51" --size-keys "6@0:ease-out,22@1"
set-material --emitter ripples --filter nearest --cutoff 0.5 --erode-keys "0@0.4,1@1" --erode-softness 0

# Each burst follows the one before, so that rows of shrinking squares make the arcs.
add-emitter --name crown --shape arc \
  {--arc 61,119 --radius 18 --y 3 --outward --even --burst 4 --interval 14 --repeat 20|} \
  {|--arc 0,0 --radius 7 --y 19 --spin 18000 --dir-x 0.38 --dir-y 1 --rate 300 --stop 280} --lifetime 780 \
  --lifetime-spread 220 --speed 178 --speed-spread 10
set-forces --emitter crown --gravity -380 --drag 0.8
add-collider --emitter crown --floor 17.9 --kill
set-particle --emitter crown --sprite square --blend alpha \
  --color-gradient "#48b0ff@0.2,#e8f8ff@0.201,#e8f8ff@0.34,#48b0ff@0.341" \
  --size-keys "1.56@0.12,1.04@0.13,1.04@0.45,0.52@0.46,0.52@0.95,0@1"
set-material --emitter crown --filter nearest --cutoff 0.5 --layer 2

add-emitter --name jet --shape cone --radius 2 --y 19 --rate 100 --start 400 --stop 700 --lifetime 780 --speed 205 \
  --speed-spread 40 --cone-angle 7
set-forces --emitter jet --gravity -380 --drag 0.8
add-collider --emitter jet --floor 17.9 --kill
set-particle --emitter jet --sprite square --blend alpha \
  --color-gradient "#48b0ff@0.2,#e8f8ff@0.201,#e8f8ff@0.34,#48b0ff@0.341" \
  --size-keys "1.56@0.12,1.04@0.13,1.04@0.45,0.52@0.46,0.52@0.95,0@1"
set-material --emitter jet --filter nearest --cutoff 0.5 --layer 2

# Each square gives birth to a darker, larger one behind it, which keeps its velocity. Together those are an outline.
add-emitter --name outline --burst 1 --lifetime 460
set-forces --emitter outline --gravity -380 --drag 0.8
set-particle --emitter outline --sprite square --blend alpha --color-gradient "#1858c0" \
  --size-keys "2.6@0.2,2.08@0.21,2.08@0.65,1.3@0.66,1.3@0.95,0@1"
set-material --emitter outline --filter nearest --cutoff 0.5 --layer 1
add-subemitter --parent crown --on birth --emitter outline --inherit-velocity 1
add-subemitter --parent jet --on birth --emitter outline --inherit-velocity 1

add-emitter --name foam --shape {edge --size-x 26|ring --radius 9} --even --y 19 --burst {4|5} --interval 380 \
  --repeat 2 --lifetime 560 --lifetime-spread 100 --speed 5
set-particle --emitter foam --sprite pixel-puff --blend alpha --size-keys "4.2@0.94,0@1"
set-material --emitter foam --filter nearest --ramp "#1858c0@0,#48b0ff@0.55,#e8f8ff@0.8" --ramp-steps --layer 3
