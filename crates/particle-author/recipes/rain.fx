# A slanting downpour that splashes and ripples on the floor
# color: #80b4f8
# anchor: fill
# aim: 0,-1
init --width 100 --height 100 --duration 500 --loop

add-emitter --name mist --shape box --x 54 --y {10|4} --size-x {100|84} --size-y 5 {|--size-z 84} --rate {10|18} \
  --lifetime 1600 --dir-x -1 --speed 4
set-particle --emitter mist --sprite {smoke --aspect 2.2|soft --plane xz} --color-gradient "#5080c8" \
  --size-keys "{5@0,7@1|16@0,18@1}" --opacity-keys "0@0,{0.1|0.14}@0.5,0@1"

# Three depths of rain: the further, the finer, fainter and slower.
add-emitter --name drizzle --shape box --x 57 --y 98 --size-x 110 --size-y 4 {|--size-z 106} --rate {480|640} \
  --lifetime 760 --dir-x -0.15 --dir-y -1 --speed 118 --speed-spread 10
set-particle --emitter drizzle --sprite soft --color-gradient "#6098e8" --size-keys "{0.21|0.32}@0" --size-spread 0.3 \
  --streak {50|75} --opacity-keys "0@0,0.7@0.06,0.7@0.85,0@1"

add-emitter --name drops --shape box --x 57 --y 98 --size-x 102 --size-y 4 {|--size-z 100} --rate {130|150} \
  --lifetime 700 --dir-x -0.15 --dir-y -1 --speed 170 --speed-spread 15
set-particle --emitter drops --sprite soft --color-gradient "#80b4f8" --intensity 1.5 --size-keys "{0.29|0.42}@0" \
  --size-spread 0.3 --streak {65|85} --opacity-keys "0@0,0.9@0.06,0.9@0.9,0@1"

copy-emitter --name drops --to near-drops
edit-emitter --name near-drops --rate 30 --speed 215 --lifetime 560
set-particle --emitter near-drops --color-gradient "#b0d4ff" --size-keys "{0.38|0.52}@0" --streak {80|95}
add-collider --emitter drops --floor {12|2} --kill
add-collider --emitter near-drops --floor {5|2} --kill

# What a drop leaves where it lands.
add-emitter --name ripples {--shape box --size-y 5|} --burst 1 --lifetime 480 --lifetime-spread 100
set-particle --emitter ripples --sprite ring --plane xz --color-gradient "#80b4f8" --intensity 1.4 \
  --size-keys "0.2@0:ease-out,{2.8|3.8}@1" --size-spread 0.4 --opacity-keys "1@0,0@1"
add-emitter --name spray --burst 3 --lifetime 260 --lifetime-spread 60 --speed {36|46} --speed-spread 12 \
  --cone-angle 100
set-forces --emitter spray --gravity -230
set-particle --emitter spray --sprite soft --color-gradient "#b0d4ff" --intensity 1.5 \
  --size-keys "{0.24@0,0.18@1|0.4@0,0.3@1}" --streak 30 --opacity-keys "0.5@0,1@0.4,0@1"
add-subemitter --parent drops --on collision --emitter ripples --probability {0.5|0.8}
add-subemitter --parent drops --on collision --emitter spray --probability 0.6
add-subemitter --parent near-drops --on collision --emitter ripples
add-subemitter --parent near-drops --on collision --emitter spray
