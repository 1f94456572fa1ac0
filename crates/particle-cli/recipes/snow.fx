# Flakes that sway down at several depths, with glints and drifting powder
# color: #ffffff
# anchor: fill
init --width 100 --height 100 --duration 500 --loop

add-emitter --name powder --shape box --x 46 --y 9 --size-x 76 --size-y 6 {|--size-z 76} --rate {6|10} --lifetime 2600 --dir-x 1 --speed 5 --speed-spread 3
set-particle --emitter powder --sprite smoke --blend alpha --color-gradient "#c8dcf8" --size-keys "4@0,6.5@1" --aspect 2.2 --opacity-keys "0@0,0.16@0.5,0@1" --angle-spread 8

# Flakes fade in all through the field, so that even a short loop never shows a pattern.
add-emitter --name far-flakes --shape box --x 47 --y 60 --size-x 100 --size-y 90 {|--size-z 100} --rate 260 --lifetime 2000 --dir-x 0.3 --dir-y -1 --cone-angle 30 --speed 9 --speed-spread 3
set-forces --emitter far-flakes --turbulence 7,0.06
set-particle --emitter far-flakes --sprite soft --blend alpha --color-gradient "#b0c8f0" --size-keys "0.3@0" --size-spread 0.4 --opacity-keys "0@0,0.8@0.2,0.8@0.8,0@1"

add-emitter --name flakes --shape box --x 45 --y 66 --size-x 100 --size-y 80 {|--size-z 96} --rate 76 --lifetime 2000 --dir-x 0.3 --dir-y -1 --cone-angle 36 --speed 16 --speed-spread 4
set-forces --emitter flakes --turbulence 12,0.06
set-particle --emitter flakes --sprite smoke --blend alpha --color-gradient "#f4f8ff" --intensity 1.2 --size-keys "0.45@0" --size-spread 0.45 \
  --opacity-keys "0@0,1@0.15,1@0.85,0@1" --angle-spread 180 --rotation-spread 120 --glow 0.12

# Near flakes are out of focus.
add-emitter --name near-flakes --shape box --x 43 --y 72 --size-x 96 --size-y 64 {|--size-z 90} --rate 10 --lifetime 1800 --dir-x 0.35 --dir-y -1 --cone-angle 24 --speed 27 --speed-spread 5
set-forces --emitter near-flakes --turbulence 12,0.05
set-particle --emitter near-flakes --sprite soft --blend alpha --color-gradient "#e8f0ff" --size-keys "1.7@0" --size-spread 0.4 --opacity-keys "0@0,0.6@0.2,0.6@0.8,0@1"

add-emitter --name glints --shape box --y 54 --size-x 92 --size-y 84 {|--size-z 90} --rate 14 --lifetime 600 --dir-x 0.3 --dir-y -1 --speed 14
set-particle --emitter glints --sprite spark --color-gradient "#e0f0ff" --size-keys "0@0,1.3@0.4,0@1" --size-spread 0.4 --rotation-spread 90
