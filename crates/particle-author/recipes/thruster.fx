# An engine that follows its throttle, from a pilot light to a roaring flame that trails smoke
# color: #ff8a28
# anchor: centre
# aim: 0,-1
# scale: {1|1.55}
init --width 60 --height {100|110} --duration 500 --loop
add-param --name throttle --default 1 --min 0 --max 1
add-param --name roar --expr "throttle * (1 + 0.12 * sin(8 * pi * time))"

# A game places it by its nozzle. The flame is attached, so it keeps up, and the smoke and sparks are left in the world.
set-placement --world-space --anchor 30,90{|,30} --forward 0,-1{|,0}

add-emitter --name smoke --shape sphere --radius 3 --y 52 --rate 44 --lifetime 800 --lifetime-spread 150 \
  --dir-y -1 --cone-angle 44 --speed 84 --speed-spread 14
set-forces --emitter smoke --drag 2.2 --turbulence 40,0.1
set-particle --emitter smoke --sprite smoke --blend alpha --color-gradient "#e8601c,#8a6458@0.3,#808088@0.7" \
  --size-keys "2.6@0,7.4@1" --size-spread 0.3 --opacity-keys "0@0.04,0.5@0.35,0@1" --angle-spread 180 \
  --rotation-spread 90
bind --emitter smoke --field position --to "mix((30, 84{|, 30}), (30, 52{|, 30}), throttle)"
bind --emitter smoke --field rate --to "44 * smoothstep(0.1, 0.8, throttle)"
bind --emitter smoke --field speed --to "mix(40, 84, throttle)"

# One particle lasts the whole cycle, so the glow is steady at any throttle.
add-emitter --name glow --y 76 --burst 1 --lifetime 500 --attached
set-particle --emitter glow --sprite soft --color-gradient "#ff5014" --size-keys "14@0" --opacity-keys "0.4@0"
bind --emitter glow --field position --to "mix((30, 88{|, 30}), (30, 76{|, 30}), throttle)"
bind --emitter glow --field size --to "mix(0.35, 1, roar)"

add-emitter --name flame --shape cone --radius 2 --y 84 --rate 130 --lifetime 290 --lifetime-spread 60 \
  --dir-y -1 --cone-angle 9 --speed 170 --speed-spread 6 --attached
set-particle --emitter flame --sprite flame --stretch 1.5 --size-keys "3@0:ease-out,5.6@0.3,2.6@1" --size-spread 0.15 \
  --opacity-keys "0@0,0.9@0.05,0.8@0.6,0@1"
set-material --emitter flame --ramp "#d82808@0.1,#ff6a14@0.45,#ffb040@0.95" --erode-keys "0@0.25,0.8@1" \
  --additive 0.35 --layer 1
bind --emitter flame --field position --to "mix((30, 88{|, 30}), (30, 84{|, 30}), throttle)"
bind --emitter flame --field speed --to "mix(14, 170, roar)"
bind --emitter flame --field rate --to "mix(40, 130, throttle)"
bind --emitter flame --field size --to "mix(0.4, 1, throttle)"
bind --emitter flame --field opacity --to "smoothstep(0, 0.25, throttle)"

# The core is blue at idle, and white-hot at full power.
add-emitter --name core --y 85.5 --rate 100 --lifetime 170 --lifetime-spread 30 --dir-y -1 --cone-angle 2 \
  --speed 130 --attached
set-particle --emitter core --sprite flame --color-gradient "#ffffff,#ffffff@0.4,#ffc080" --stretch 1.6 \
  --size-keys "2.6@0,3@0.3,1.2@1" --opacity-keys "0@0,0.6@0.1,0@1"
set-material --emitter core --additive 0.6 --layer 2
bind --emitter core --field position --to "mix((30, 87.5{|, 30}), (30, 85.5{|, 30}), throttle)"
bind --emitter core --field speed --to "mix(20, 130, roar)"
bind --emitter core --field size --to "mix(0.55, 1, throttle)"
bind --emitter core --field color --to "mix(#3878ff, #ffffff, smoothstep(0, 0.5, throttle))"

add-emitter --name sparks --shape cone --radius 3 --y 82 --rate 50 --lifetime 460 --lifetime-spread 160 \
  --dir-y -1 --cone-angle 34 --speed 160 --speed-spread 45
set-forces --emitter sparks --drag 1.4 --turbulence 120,0.1
set-particle --emitter sparks --sprite shard --blend alpha --color-gradient "#fff0c0,#ff8a28@0.5,#e03810" \
  --intensity 1.2 --size-keys "0.34@0,0.3@0.7,0@1" --size-spread 0.3 --stretch 2 --streak 30
set-material --emitter sparks --layer 2
bind --emitter sparks --field rate --to "50 * smoothstep(0.4, 1, throttle)"
