# A forked bolt that strikes its target twice, with a flash, sparks and crackling arcs
# color: #5a8cff
# anchor: floor
# scale: {1|1.1}
init --width 80 --height 100 --duration 1000
add-param --name target --type point --default 40,14{|,40}

add-emitter --name sky --y 52 --burst 1 --at 50 --interval 260 --repeat 2 --lifetime 340
set-particle --emitter sky --sprite soft --color-gradient "#3840e0" --size-keys "30@0" --aspect 0.5 \
  --opacity-keys "0.6@0:ease-out,0@1"
set-material --emitter sky --additive 0.4
add-emitter --name ground --y 14 --burst 1 --at 50 --interval 260 --repeat 2 --lifetime 640
set-particle --emitter ground --sprite soft --plane xz --color-gradient "#80b0ff,#3840e0@0.4" --size-keys "20@0,14@1" \
  --opacity-keys "1@0:ease-out,0@1"
set-material --emitter ground --additive 0.2

add-emitter --name shockwave --y 14 --burst 1 --at 50 --interval 260 --repeat 2 --lifetime 380
set-particle --emitter shockwave --sprite ring --plane xz --color-gradient "#c0e0ff,#5a8cff@0.3,#3840e0" \
  --size-keys "3@0:ease-out,17@1"
set-material --emitter shockwave --erode-keys "0@0.1,0.9@1" --erode-tile 2,2 --additive 0.1 --layer 1

# A faint leader feels its way down before the stroke.
add-beam --name leader --from 45,90{|,40} --to 40,34{|,40} --width 2 --jitter 8 --forks 5 --rejitter 30 --lifetime 70
set-particle --emitter leader --sprite ribbon --opacity-keys "0.5@0,1@0.7,0@1" --trail-width-keys "1,0.3"
set-material --emitter leader --ramp "#2820d0@0.2,#4870ff@0.65,#b0d8ff@0.85,#ffffff@0.95" --additive 0 --layer 2

# Each stroke is one particle. The ramp runs across the ribbon: a white core, and a sheath that shows in daylight.
add-beam --name bolt --from 45,90{|,40} --to 40,14{|,40} --width 4.1 --jitter 9 --forks 6 --rejitter 70 --at 50 \
  --interval 260 --repeat 2 --lifetime 280
set-particle --emitter bolt --sprite ribbon --glow 0.45 --color-gradient "#ffffff@0.4,#90a0ff" \
  --size-keys "1.5@0:ease-out,0.7@0.4,1@0.52,0.5@0.8,0@1" --trail-width-keys "0.4@0,1@0.25" \
  --trail-opacity-keys "0@0,1@0.08"
set-material --emitter bolt --ramp "#2820d0@0.2,#4870ff@0.65,#b0d8ff@0.85,#ffffff@0.95" --additive 0 --layer 2

add-beam --name arcs --from 40,14{|,40} --to 40,21{|,40} --to-spread 19 --bend 0,3{|,0} --width 2.4 --jitter 3 \
  --forks 1 --rejitter 50 --rate 30 --start 70 --stop 800 --lifetime 140
set-particle --emitter arcs --sprite ribbon --size-keys "1@0.5,0@1" --trail-width-keys "1,0.2"
set-material --emitter arcs --ramp "#2820d0@0.2,#4870ff@0.65,#b0d8ff@0.85,#ffffff@0.95" --additive 0 --layer 2

# The bolt's children: a flash and sparks where it ends, and motes that hang where it passed.
add-emitter --name flash --burst 1 --lifetime 240
set-particle --emitter flash --sprite spark --size-keys "9@0:ease-out,6.5@0.5,0@1" --aspect 2
set-material --emitter flash --ramp "#3840e0@0,#5a8cff@0.25,#ffffff@0.7" --additive 0.1 --layer 4
add-subemitter --parent bolt --on birth --emitter flash --place end

add-emitter --name sparks --burst 20 --lifetime 460 --lifetime-spread 180 --speed 110 --speed-spread 50 --cone-angle 150
set-forces --emitter sparks --drag 3 --gravity -130
set-particle --emitter sparks --sprite shard --blend alpha --color-gradient "#e0f0ff,#5a8cff@0.5,#3840e0" \
  --intensity 1.2 --size-keys "0.6@0,0.5@0.7,0@1" --stretch 2 --streak 60
set-material --emitter sparks --layer 3
add-subemitter --parent bolt --on birth --emitter sparks --place end

add-emitter --name motes --burst 14 --lifetime 520 --lifetime-spread 150 --speed 9 --cone-angle 360
set-particle --emitter motes --sprite spark --blend alpha --size-keys "0@0,1.5@0.4,0@1" --size-spread 0.4 --twinkle 0.6
set-material --emitter motes --ramp "#3840e0@0,#5a8cff@0.6,#e0f0ff@1" --layer 3
add-subemitter --parent bolt --on birth --emitter motes --place along

bind --emitter bolt --field to --to target
bind --emitter leader --field to --to "mix((40, 94{|, 40}), target, 0.75)"
bind --emitter sky --field position --to "mix((40, 90{|, 40}), target, 0.5)"
bind --emitter ground --field position --to target
bind --emitter shockwave --field position --to target
bind --emitter arcs --field from --to target
bind --emitter arcs --field to --to "target + (0, 7{|, 0})"
