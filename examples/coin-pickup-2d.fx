# A coin is collected: a flash, a ring, and stars that leap and fall.
#   particle-2d apply examples/coin-pickup-2d.fx && particle-2d render
init --defaults --duration 1200 --background "#14141a"

add-emitter --name flash --burst 1 --lifetime 320
set-particle --emitter flash --sprite spark --size-keys "4@0:ease-out,20@0.2:ease-out,0@1" --rotation 60 \
    --color-gradient "#fff2c0,#ff9a1f@0.4" --glow 0.5 --glow-size 1.2

add-emitter --name ring --burst 1 --at 30 --lifetime 480
set-particle --emitter ring --sprite ring --size-keys "3@0:bezier(0.1,0.7,0.3,1),19@1" --opacity-curve ease-out \
    --color-gradient "#ffc83e,#ff7a10"

add-emitter --name rays --shape ring --radius 8 --outward --even --burst 16 --at 30 --lifetime 380 --lifetime-spread 80 \
    --speed 240 --speed-spread 70
set-forces --emitter rays --drag 5
set-particle --emitter rays --size-from 0.6 --size-curve ease-in --streak 80 --color-gradient "#ffe080,#ff9a1f"

add-emitter --name stars --even --burst 11 --at 40 --lifetime 780 --lifetime-spread 160 \
    --speed 140 --speed-spread 50 --cone-angle 190
set-forces --emitter stars --gravity -170 --drag 2.8
set-particle --emitter stars --sprite star --size-keys "0@0:ease-out,2@0.15:ease-in,0@1" --size-spread 0.4 \
    --angle-spread 180 --rotation-spread 300 --color-gradient "#ffe680,#ffc82e@0.3,#ff8a1f" --blend alpha --glow 0.25

# Each star sheds glitter along its path.
add-emitter --name glitter --shape disc --radius 2 --rate 16 --lifetime 200
set-particle --emitter glitter --sprite spark --size-from 1.1 --color-gradient "#ffe9a8"
add-subemitter --parent stars --on step --emitter glitter
