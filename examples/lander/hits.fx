# One play serves every hit in the game: it starts stopped, and the game emits each layer where it is wanted.
init --defaults --duration 4000
set-placement --world-space

add-emitter --name flash --burst 1 --lifetime 220
set-particle --emitter flash --sprite burst --color-gradient "#fff,#ffb040@0.5,#f04010" --size-keys "7@0:ease-out,17@1" \
  --opacity-keys "1@0.3,0@1" --angle-spread 180

add-emitter --name sparks --burst 36 --lifetime 650 --lifetime-spread 250 --speed 190 --speed-spread 130 --cone-angle 200
set-forces --emitter sparks --gravity -120 --drag 2
set-particle --emitter sparks --color-gradient "#fff,#ffc050@0.3,#f04010" --intensity 2 --size-keys "0.8@0.6,0@1" \
  --streak 50

# These floors are stand-ins. They say how each layer bounces, and the game replaces them with its own ground.
add-emitter --name ore --burst 12 --lifetime 3800 --speed 26 --speed-spread 18 --cone-angle 360
set-forces --emitter ore --gravity -110
add-collider --emitter ore --floor 4 --bounce 0.4 --friction 0.5 --particle-radius 0.6
set-particle --emitter ore --sprite hexagon --blend alpha --color "#50f0c0" --size-keys "1.5@0.85,0@1" --size-spread 0.3 \
  --rotation-spread 300 --glow 0.4

add-emitter --name dust --burst 4 --lifetime 700 --lifetime-spread 200 --speed 26 --speed-spread 14 --cone-angle 150
set-forces --emitter dust --drag 2.5
add-collider --emitter dust --floor 4
set-particle --emitter dust --sprite smoke --blend alpha --color "#a8a4b8" --size-keys "1.5@0,5@1" \
  --opacity-keys "0.6@0,0@1" --angle-spread 180
