# A spiral galaxy of a million stars. The config must raise the budget:
#   echo '{"budget": 1000000}' >particle-3d.config.json
#   particle-3d apply examples/large/galaxy-3d.fx
#   particle-3d render --frame 0 --size 720 --camera 20,48,1.9 --bloom
init --width 100 --height 30 --depth 100 --duration 6000 --background "#04040a"
set-timeline --loop true --prewarm true

# Each arm is a sprinkler that turns twice a cycle. The orbit carries its stars round, and turbulence tears it to wisps.
add-emitter --name arm --shape sphere --radius 2.5 --rate 55000 --lifetime 6000 --dir-x 1 --dir-y 0 --cone-angle 11 \
    --speed 7 --speed-spread 1 --spin 120
set-forces --emitter arm --orbit 25 --orbit-spiral --turbulence 1.3,0.7
set-particle --emitter arm --size-from 0.046 --size-spread 0.7 --opacity-keys "0@0,0.12@0.2,0.55@0.55,0.6@0.8,0@1" \
    --color-gradient "#ffb46e,#d2a0aa@0.25,#5a8cff@0.5,#326eff"
copy-emitter --name arm --to far-arm
edit-emitter --name far-arm --dir-x -1 --dir-y 0

add-emitter --name disc --shape disc --radius 1 --rate 40000 --lifetime 6000 --outward --cone-angle 9 \
    --speed 4.5 --speed-spread 4
set-forces --emitter disc --orbit 25 --orbit-spiral
set-particle --emitter disc --size-from 0.04 --size-spread 0.7 --opacity-keys "0@0,0.3@0.3,0.55@0.7,0@1" \
    --color-gradient "#ffb060,#e6a08c@0.4,#6478dc"

add-emitter --name bulge --shape sphere --radius 0.5 --rate 24250 --lifetime 4000 --outward --speed 1.2 --speed-spread 1.1
set-forces --emitter bulge --orbit 90
set-particle --emitter bulge --size-from 0.03 --opacity-keys "0@0,0.5@0.4,0@1" --color-gradient "#ffdca0,#ff9646"

# Bright young stars and the glowing gas around them, along both arms.
add-emitter --name giants --shape sphere --radius 2.5 --rate 250 --lifetime 6000 --dir-x 1 --dir-y 0 --cone-angle 12 \
    --speed 7.1 --speed-spread 0.8 --spin 120
set-forces --emitter giants --orbit 25 --orbit-spiral --turbulence 1.3,0.7
set-particle --emitter giants --size-from 0.07 --size-spread 0.8 --opacity-keys "0@0.25,1@0.45,1@0.7,0@1" \
    --palette "#ffffff,#a0d2ff,#ff5a96,#ff5a96" --intensity 2 --glow 0.06 --glow-size 7
copy-emitter --name giants --to far-giants
edit-emitter --name far-giants --dir-x -1 --dir-y 0
