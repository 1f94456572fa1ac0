# An emblem that burns away behind a glowing rim, as embers and ash leave it
# color: #ff7a1f
# anchor: centre
# scale: {1|1.45}
init --width 100 --height 100 --duration 2400

# To burn your own picture, give its PNG as this --sprite and as each --image below, and drop the ramp and the star.
add-emitter --name emblem --y 44 --burst 1 --lifetime 1700
set-particle --emitter emblem --sprite hexagon {|--plane xy} --blend alpha --size-keys "17@0" --intensity 1.7
set-material --emitter emblem --ramp "#280808@0.66,#581410@0.82,#101010@0.86,#707074@0.95" --erode-keys "0@0.08,1@1" \
  --erode-sweep 0.3,-0.78 --erode-tile 1.8,1.8 --erode-softness 0.025 --erode-edge "#ff8424,0.04"

# The star is smaller, so the front reaches it later and crosses it sooner.
add-emitter --name star --y 44 --burst 1 --lifetime 1700
set-particle --emitter star --sprite star {|--plane xy} --blend alpha --size-keys "11@0" --intensity 1.7
set-material --emitter star --ramp "#848488" --erode-keys "0@0.22,1@0.8" --erode-sweep 0.3,-0.78 --erode-tile 1.2,1.2 \
  --erode-softness 0.04 --erode-edge "#ff8424,0.06" --layer 1

# Births cross the same picture in the same direction, and keep pace with the front.
add-emitter --name ash --shape image --image hexagon --size-x 68 --size-y 68 --y 44 --sweep 0.3,-0.78 --rate 70 \
  --start 380 --stop 1400 --lifetime 750 --lifetime-spread 180 --speed 10 --cone-angle 90
set-forces --emitter ash --wind -22,44 --drag 1 --turbulence 50,0.08
set-particle --emitter ash --sprite shard --blend alpha --color-gradient "#ff7a1f,#704030@0.25,#707074@0.5" \
  --size-keys "0@0,1.1@0.1,0.8@0.7,0@1" --size-spread 0.5 --aspect 1.4 --angle-spread 180 --rotation-spread 300 \
  --tumble 400
set-material --emitter ash --layer 3

add-emitter --name glow --shape image --image hexagon --size-x 68 --size-y 68 --y 44 --sweep 0.3,-0.78 --rate 70 \
  --start 300 --stop 1300 --lifetime 260
set-particle --emitter glow --sprite soft --color-gradient "#ff4a10" --size-keys "6@0" --opacity-keys "0@0,0.3@0.4,0@1"
set-material --emitter glow --additive 0.45 --layer 2

add-emitter --name embers --shape image --image hexagon --size-x 68 --size-y 68 --y 44 --sweep 0.3,-0.78 --rate 220 \
  --start 380 --stop 1400 --lifetime 620 --lifetime-spread 300 --speed 16 --speed-spread 12 --cone-angle 120
set-forces --emitter embers --wind -30,70 --drag 1.2 --turbulence 110,0.08
set-particle --emitter embers --sprite soft --blend alpha --color-gradient "#ffe090,#ff7a1f@0.35,#e02c08" \
  --intensity 1.3 --size-keys "0.7@0,0.5@0.6,0@1" --size-spread 0.5 --streak 50 --twinkle 0.3
set-material --emitter embers --layer 4
