# A coin is collected: a flash, a ring, and stars that leap and fall.
#   particle-2d apply examples/coin-pickup-2d.fx && particle-2d render
init --duration 1000 --background "#14141a"

add-emitter --name flash --burst 1 --lifetime 320
set-particle --emitter flash --sprite spark --size-keys "4@0:ease-out,20@0.25:ease-in,0@1" --rotation 60 \
    --color-gradient "#ffffff,#ffd45a" --glow 0.7 --glow-size 1.2

add-emitter --name ring --burst 1 --at 30 --lifetime 480
set-particle --emitter ring --sprite ring --size-keys "3@0:bezier(0.1,0.7,0.3,1),19@1" --opacity-curve ease-out \
    --color-gradient "#fff2b0,#ff9a1f"

add-emitter --name rays --shape ring --radius 8 --outward --burst 18 --at 30 --lifetime 380 --lifetime-spread 80 \
    --speed 240 --speed-spread 70
set-forces --emitter rays --drag 5
set-particle --emitter rays --size-from 0.6 --size-curve ease-in --streak 80 --intensity 2 \
    --color-gradient "#ffffff,#ffb52e"

add-emitter --name stars --shape disc --radius 5 --burst 14 --at 40 --lifetime 780 --lifetime-spread 160 \
    --speed 140 --speed-spread 50 --cone-angle 190
set-forces --emitter stars --gravity -170 --drag 2.8
set-particle --emitter stars --sprite star --size-keys "0@0:ease-out,2@0.15:ease-in,0@1" --size-spread 0.4 \
    --angle-spread 180 --rotation-spread 300 --color-gradient "#ffffff,#ffd23e@0.25,#ff9a1f" --glow 0.35

# Each star sheds glitter along its path.
add-emitter --name glitter --shape disc --radius 2 --rate 16 --lifetime 200
set-particle --emitter glitter --sprite spark --size-from 1.1 --color-gradient "#ffe9a8"
add-subemitter --parent stars --on step --emitter glitter
