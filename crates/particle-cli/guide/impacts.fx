# Hits, blasts, stomps, splashes and anything that bursts
# All is at its brightest within 100 ms, and then each layer outlasts the one before: flash, ring, sparks, chips, dust.
# High speed with high drag gives the snap. This one strikes a floor at y = 20: its ring lies flat, its cone points up,
# and chips bounce. In mid-air, leave out --plane and the collider, and use --cone-angle 360.
# Sparks that fall and bounce look like rice with a --streak: make them 0.7u, with --trail 110 and a white-cored ramp.
init --defaults --width 100 --height 100 --duration 1400
let floor 20

add-emitter --name ring --y $floor --burst 1 --lifetime 450
set-particle --emitter ring --sprite ring --ring-thickness 0.12 --plane xz --blend alpha --color-gradient "#ffe0a0,#ff7020" --size-keys "5u@0:ease-out,45u@1" --opacity-keys "1@0.3,0@1"

add-emitter --name dust --shape {edge --size-x 14|ring --radius 7} --outward --y $(floor + 5) --burst 18 --at 40 --lifetime 1050 --lifetime-spread 250 --speed 75 --speed-spread 50
set-forces --emitter dust --drag 4 --wind 0,22
set-particle --emitter dust --sprite smoke --blend alpha --color-gradient "#e8a060,#9a8c7c@0.3" --size-keys "5u@0:ease-out,13u@1" --size-spread 0.3 --opacity-keys "0@0,0.7@0.1,0@1" --angle-spread 180
set-material --emitter dust --layer 1

add-emitter --name chips --y $(floor + 2) --burst 16 --lifetime 1150 --lifetime-spread 200 --speed 95 --speed-spread 35 --cone-angle 80
set-forces --emitter chips --gravity -230 --drag 1
add-collider --emitter chips --shape plane --y $floor --bounce 0.35 --friction 0.4
set-particle --emitter chips {--sprite shard --blend alpha --angle-spread 180 --rotation-spread 500|--mesh rock --spin-3d 400} --color "#8a7462" --size-keys "{3u|2u}@0.8,0@1" --size-spread 0.45
{set-material --emitter chips --layer 2
|}
add-emitter --name sparks --y $floor --burst 45 --lifetime 520 --lifetime-spread 220 --speed 170 --speed-spread 90 --cone-angle 130
set-forces --emitter sparks --drag 4.5 --gravity -90
set-particle --emitter sparks --sprite soft --color-gradient "#ffe090,#ff8020,#e03010" --intensity 1.5 --size-keys "1.1u@0,0.8u@0.7,0@1" --streak 70
set-material --emitter sparks --additive 0.2 --layer 3

add-emitter --name flash --y $(floor + 4) --burst 1 --lifetime 200
set-particle --emitter flash --sprite burst --size-keys "12u@0:ease-out,24u@0.3,0@1"
set-material --emitter flash --ramp "#ff5010@0.3,#ffc040@0.6,#ffffff@0.85" --additive 0.2 --layer 4
