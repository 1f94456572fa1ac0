# A standing portal that loops: a rim of circling sparks, a haze drawn inwards, and embers that bounce on the floor.
#   particle-3d apply examples/portal-3d.fx && particle-3d render
init --defaults --duration 2000 --background "#14141a"
set-timeline --loop true --prewarm true

add-emitter --name haze --shape ring --radius 17 --normal 0.4,0,1 --rate 45 --lifetime 1500 --speed -10 --outward
set-forces --emitter haze --orbit 110 --orbit-axis 0.4,0,1
set-particle --emitter haze --sprite smoke --size-from 5 --size-to 8 --angle-spread 180 --rotation 80 \
    --opacity-keys "0@0,0.3@0.2,0@1" --color-gradient "#1e8cff,#5a1eff@0.5,#2a0a80"

add-emitter --name rim --shape ring --radius 19.5 --inner-radius 17.5 --normal 0.4,0,1 --rate 130 --lifetime 700
set-forces --emitter rim --orbit 200 --orbit-axis 0.4,0,1
set-particle --emitter rim --size-keys "0@0:ease-out,0.5@0.3,0@1" --size-spread 0.5 --trail 200 \
    --color-gradient "#ffffff,#35d0ff@0.3,#2a5cff" --glow 0.2 --glow-size 7

add-emitter --name embers --shape ring --radius 19 --normal 0.4,0,1 --rate 70 --lifetime 1000 --lifetime-spread 300 \
    --speed 8 --speed-spread 5 --outward --cone-angle 70
set-forces --emitter embers --gravity -26 --drag 0.8 --vortex 26 --vortex-axis 0.4,0,1
add-collider --emitter embers --floor 1 --bounce 0.45 --friction 0.2
set-particle --emitter embers --size-from 0.4 --size-curve ease-in --streak 60 --intensity 2 \
    --color-gradient "#ffffff,#6fe0ff@0.3,#7a4dff"
