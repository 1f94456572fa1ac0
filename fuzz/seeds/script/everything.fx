init --width 100 --height 80  --duration 1000 --fps 25 --loop --background '#102030'
set-timeline --loop true --prewarm true
set-forces --gravity -30 --drag 0.5 --wind 3,1 --bounds -50,-50:150,150
add-collider --floor 5 --bounce 0.4 --friction 0.1
add-attractor --strength 400 --falloff inverse-square --x 20
add-emitter --name fountain --shape cone --radius 2 --y 10 --rate 12 --start 100 --stop 800 --lifetime 700 --lifetime-spread 100 --speed 40 --speed-spread 5 --dir-x 0.2 --dir-y 1 --cone-angle 30 --seed 7
set-forces --emitter fountain --gravity 160 --gravity-dir 0,-1 --radial 4 --vortex 6 --vortex-falloff 10  --turbulence 20,0.1 --turbulence-drift 0.5
set-particle --emitter fountain --size-curve ease-out --size-from 2 --size-to 0.5 --opacity-curve ease-in --color-gradient '#fff,#39f@0.4,#004' --stretch 2 --streak 30 --glow 0.3 --glow-size 2 --intensity 1.5
add-collider --emitter fountain --shape sphere --x 70 --y 20 --radius 6 --kill
add-collider --emitter fountain --shape box --x 40 --y 8 --size-x 10 --size-y 4 --bounce 1
add-collider --emitter fountain --shape plane --x 90 --normal -1,0
add-emitter --name halo --shape disc --radius 12 --inner-radius 9 --radii 14,10 --arc 20,300  --burst 2 --at 50 --interval 200 --repeat 3 --lifetime 500 --speed 8 --outward --spin 360
set-forces --emitter halo --gravity 0 --orbit 90  --speed-keys '0@0:ease-in,1@0.5'
add-attractor --emitter halo --strength 10 --radii 20,15
set-particle --emitter halo --size-keys '0@0:bezier(0.1,0.8,0.3,1),2@0.2:ease-in-out,0@1' --opacity-keys '1@0:constant,0.5@0.5,0@1' --sprite star --sprite-grid 2x2 --sprite-fps 12 --sprite-random --blend alpha --palette '#f00,#0f0' --size-spread 0.3 --aspect 0.7 --angle 10 --angle-spread 40 --rotation 90 --rotation-spread 30 --tumble 200 --twinkle 0.4 --twinkle-rate 5 --plane xz
add-emitter --name comet --shape line --from 10,10 --to 14,13 --path '10,60@0 50,70@400 90,60@1000' --path-smooth --rate 5 --lifetime 400
set-particle --emitter comet --trail 150 --trail-width 0.6 --opacity-curve bezier --blend additive
add-emitter --name drops --shape sphere --burst 2 --lifetime 200 --speed 15 --cone-angle 360
add-emitter --name dust --shape box --size-x 2 --size-y 3 --rate 6 --lifetime 150
add-emitter --name spare --burst 1 --lifetime 10000
copy-emitter --name drops --to copy
rename-emitter --name copy --to pips
edit-emitter --name pips --shape point --burst 1
set-forces --emitter pips --drag 3 --radial 1
unset --emitter pips radial
add-subemitter --parent fountain --on collision --emitter drops --max-collisions 2 --inherit-velocity 0.3 --inherit-color --probability 0.8
add-subemitter --parent comet --on step --emitter dust
add-subemitter --parent halo --on birth --emitter pips
add-subemitter --parent halo --on death --emitter pips
add-subemitter --parent comet --on death --emitter spare
remove-subemitter --parent comet --on death --emitter spare
remove-emitter --name spare
set-forces --drag 2 --drag-spread 0.5 --sway 3,1.2
transform --rotate 30 --scale 1.5 --speed 2 --delay 100 --color '#40a0ff'
