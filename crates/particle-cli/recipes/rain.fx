# A slanting downpour that splashes and ripples on the floor
# color: #9cc4f0
# anchor: fill
init --width 100 --height 100 --duration 500 --loop

add-emitter --name mist --shape box --y 9 --size-x 80 --size-y 5 {|--size-z 80} --rate {6|10} --lifetime 2200 --dir-x -1 --speed 4
set-particle --emitter mist --sprite smoke --blend alpha --color-gradient "#7890b0" --size-keys "5@0,7@1" --aspect 2 --opacity-keys "0@0,0.1@0.5,0@1" --angle-spread 8

# Three depths of rain: the further, the finer, fainter and slower.
add-emitter --name drizzle --shape box --x 57 --y 102 --size-x 106 --size-y 6 {|--size-z 100} --rate 420 --lifetime 760 --dir-x -0.15 --dir-y -1 --speed 118 --speed-spread 10
set-particle --emitter drizzle --sprite soft --color-gradient "#7098d0" --size-keys "0.16@0" --size-spread 0.3 --streak 50 --opacity-keys "0@0,0.55@0.1,0.55@0.85,0@1"

add-emitter --name drops --shape box --x 57 --y 102 --size-x 100 --size-y 6 {|--size-z 96} --rate {110|150} --lifetime 700 --dir-x -0.15 --dir-y -1 --speed 170 --speed-spread 15
add-collider --emitter drops --floor 10 --kill
set-particle --emitter drops --sprite soft --color-gradient "#9cc4f0" --intensity 1.3 --size-keys "0.24@0" --size-spread 0.3 --streak 65 --opacity-keys "0@0,0.85@0.1,0.85@0.9,0@1"

copy-emitter --name drops --to near-drops
edit-emitter --name near-drops --rate 30 --speed 215 --lifetime 560
unset --emitter near-drops colliders
add-collider --emitter near-drops --floor {4|10} --kill
set-particle --emitter near-drops --color-gradient "#c8e0ff" --size-keys "0.34@0" --streak 80

add-emitter --name ripples --shape {box --size-y 5|point} --burst 1 --lifetime 480 --lifetime-spread 100
set-particle --emitter ripples --sprite ring --plane xz --color-gradient "#9cc4f0" --size-keys "0.2@0:ease-out,2.8@1" --size-spread 0.4 --opacity-keys "0.8@0,0@1"
add-emitter --name spray --burst 3 --lifetime 260 --lifetime-spread 60 --speed 30 --speed-spread 12 --cone-angle 100
set-forces --emitter spray --gravity -210
set-particle --emitter spray --sprite soft --color-gradient "#c8e0ff" --intensity 1.4 --size-keys "0.26@0,0.16@1" --streak 22 --opacity-keys "1@0.4,0@1"
add-subemitter --parent drops --on collision --emitter ripples --probability 0.6
add-subemitter --parent drops --on collision --emitter spray --probability 0.6
add-subemitter --parent near-drops --on collision --emitter ripples
add-subemitter --parent near-drops --on collision --emitter spray
