# An outlined comic burst with speed lines, stars and puffs
# color: #ffa030
# anchor: centre
# scale: {1|1.45}
init --width 100 --height 100 --duration 800

add-emitter --name puffs --shape {ring|shell} --radius 9 --outward --even --burst {7|9} --at 150 --lifetime 540 \
  --lifetime-spread 110 --speed 80 --speed-spread 30
set-forces --emitter puffs --drag 6 --wind 0,20
set-particle --emitter puffs --sprite billow --sprite-random --sprite-fps 12 --blend alpha \
  --size-keys "2@0:ease-out,4@0.35:ease-in,0@1" --size-spread 0.3
set-material --emitter puffs --cell-blend --cutoff 0.1 --ramp "#403840@0,#a8a4a8@0.16,#f0f0f0@0.42" --ramp-steps

add-emitter --name ring --burst 1 --at 40 --lifetime 290
set-particle --emitter ring --sprite ring --ring-thickness 0.1 --blend alpha --color-gradient "#ffa030" \
  --size-keys "8@0:bezier(0.1,0.7,0.4,1),21@1"
set-material --emitter ring --erode-keys "0@0.15,1@1" --erode-softness 0 --erode-edge "#e84814,0.25" --cutoff 0.4 \
  --layer 1

add-emitter --name lines --shape {ring|shell} --radius 18 --outward --even --burst {10|14} --at 20 --lifetime 360 \
  --lifetime-spread 50 --speed 190 --speed-spread 45
set-forces --emitter lines --drag 10
set-particle --emitter lines --sprite shard --blend alpha --stretch 4.5 --size-keys "1.9@0.3,0@1" --size-spread 0.3
set-material --emitter lines --ramp "#e84814@0,#ffa030@0.6,#ffe070@0.88" --ramp-steps --layer 2

# The outline is a larger, darker copy behind.
add-emitter --name outline --burst 1 --lifetime 290
set-particle --emitter outline --sprite burst --blend alpha --color-gradient "#701810" --angle 12 --rotation -40 \
  --size-keys "12@0:ease-out,22@0.2,19.6@0.45:ease-in,0@1"
set-material --emitter outline --ramp "#ffffff" --cutoff 0.3 --layer 4
add-emitter --name burst --burst 1 --lifetime 290
set-particle --emitter burst --sprite burst --blend alpha --angle 12 --rotation -40 \
  --size-keys "10@0:ease-out,19@0.2,16.6@0.45:ease-in,0@0.97"
set-material --emitter burst --ramp "#f05014@0,#ffa030@0.6,#ffe070@0.72,#ffffff@0.9" --ramp-steps --cutoff 0.4 --layer 5

# Each dark star gives birth to a bright one, which keeps its velocity and so stays on top of it.
add-emitter --name star-outlines --shape {ring|shell} --radius 12 --outward --even --burst 5 --at 110 --lifetime 620 \
  --speed 125 --speed-spread 30
set-forces --emitter star-outlines --drag 5 --gravity -30
set-particle --emitter star-outlines --sprite star --blend alpha --color-gradient "#701810" --rotation 300 \
  --size-keys "1@0:ease-out,3.6@0.25,3.2@0.7,0@1"
set-material --emitter star-outlines --layer 2
add-emitter --name stars --burst 1 --lifetime 620
set-forces --emitter stars --drag 5 --gravity -30
set-particle --emitter stars --sprite star --blend alpha --color-gradient "#ffd848" --rotation 300 \
  --size-keys "0.6@0:ease-out,2.6@0.25,2.3@0.7,0@0.96"
set-material --emitter stars --layer 3
add-subemitter --parent star-outlines --on birth --emitter stars --inherit-velocity 1
