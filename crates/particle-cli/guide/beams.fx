# Lasers, rays and lightning
# A beam is one particle between two points. Its --size-keys multiply its --width, and take no u. Lay a narrow pale core
# over a wide coloured sheath, cover each square end with a flare, and throw sparks where it lands. --jitter makes a
# bolt, and --rejitter strikes it afresh. In a loop, leave out --at and --lifetime, and the beam is steady.
init --defaults --width 100 --height 100 --duration 1400
let target 84,44{|,50}
let ramp "#0850e0@0.1,#20c0ff@0.45,#ffffff@0.8"

add-beam --name sheath --from 14,56{|,50} --to $target --width 20 --at 100 --lifetime 900
set-particle --emitter sheath --sprite ribbon --color "#1080ff" --size-keys "0@0:ease-out,1@0.15,0.8@0.75,0@1" --trail-opacity-keys "0@0,1@0.1,1@0.9,0@1"
set-material --emitter sheath --erode-map streaks --erode-keys 0.3 --erode-scroll 0,4 --additive 0.2

add-beam --name core --from 14,56{|,50} --to $target --width 8 --at 100 --lifetime 850
set-particle --emitter core --sprite ribbon --size-keys "0@0:ease-out,1.3@0.1,0.9@0.25,1@0.75,0@1"
set-material --emitter core --ramp $ramp --additive 0 --layer 1

add-beam --name arcs --from 14,56{|,50} --to $target --width 1.6 --jitter 8 --forks 2 --rejitter 60 --at 150 --lifetime 800
set-particle --emitter arcs --sprite ribbon --size-keys "1@0.7,0@1"
set-material --emitter arcs --ramp $ramp --additive 0 --layer 1

add-emitter --name muzzle --x 14 --y 56 --burst 1 --lifetime 1050
set-particle --emitter muzzle --sprite soft --size-keys "0@0,14u@0.12,11u@0.8,0@1"
set-material --emitter muzzle --ramp $ramp --additive 0.1 --layer 2

add-emitter --name flare --x 84 --y 44 --rate 20 --start 100 --stop 850 --lifetime 130
set-particle --emitter flare --sprite burst --size-keys "8u@0,14u@0.6,0@1" --angle-spread 180
set-material --emitter flare --ramp $ramp --additive 0.1 --layer 2

add-emitter --name sparks --rate 70 --lifetime 300 --lifetime-spread 90 --dir-x -1 --cone-angle 200 --speed 110 --speed-spread 50
set-forces --emitter sparks --drag 4 --gravity -60
set-particle --emitter sparks --sprite soft --color-gradient "#c0f0ff,#1080ff" --size-keys "1.2u,0" --streak 60
set-material --emitter sparks --additive 0.1 --layer 2
add-subemitter --parent core --on step --place end --emitter sparks
