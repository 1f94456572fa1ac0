# Flakes that sway down at several depths, with crystals and drifting powder
# color: #ffffff
# anchor: fill
# aim: 0,-1
init --width 100 --height 100 --duration 500 --loop

add-emitter --name powder --shape box --x {44|46} --y {5|3} --size-x {104|76} --size-y 4 {|--size-z 76} --rate {16|26} \
  --lifetime 1800 --dir-x 1 --speed 7 --speed-spread 3
set-particle --emitter powder --sprite smoke {--aspect 2.6|--plane xz} --blend alpha --color-gradient "#b8d4ff" \
  --size-keys "{4@0,6@1|10@0,13@1}" --opacity-keys "0@0,0.15@0.5,0@1" --angle-spread {6|180}

add-emitter --name gusts --shape box --x 40 --y 55 --size-x 80 --size-y 70 {|--size-z 70} --rate 4 --lifetime 1800 \
  --dir-x 1 --dir-y -0.7 --speed 16
set-particle --emitter gusts --sprite smoke --blend alpha --color-gradient "#88a8e8" --aspect 2 \
  --size-keys "10@0,13@1" --opacity-keys "0@0,0.085@0.5,0@1" --angle -35 --angle-spread 12

# Flakes fade in all through the field. Falling its whole height, each would show several times in a short loop.
add-emitter --name far-flakes --shape box --x 46 --y 58 --size-x 104 --size-y 92 {|--size-z 104} --rate {260|440} \
  --lifetime 2000 --dir-x 0.45 --dir-y -1 --cone-angle 30 --speed 10 --speed-spread 3
set-forces --emitter far-flakes --turbulence 6,0.08
set-particle --emitter far-flakes --sprite soft --blend alpha --color-gradient "#a0c0f8" --size-keys "{0.28|0.42}@0" \
  --size-spread 0.4 --opacity-keys "0@0,0.8@0.2,0.8@0.8,0@1"

add-emitter --name flakes --shape box --x 43 --y 66 --size-x 104 --size-y 78 {|--size-z 100} --rate {60|100} \
  --lifetime 2000 --dir-x 0.45 --dir-y -1 --cone-angle 36 --speed 18 --speed-spread 4
set-forces --emitter flakes --turbulence 10,0.08
set-particle --emitter flakes --sprite smoke --blend alpha --color-gradient "#e8f0ff" --intensity 1.3 --aspect 0.75 \
  --size-keys "{0.48|0.7}@0" --size-spread 0.45 --opacity-keys "0@0,1@0.15,1@0.85,0@1" \
  --angle-spread 180 --rotation-spread 120

# Near flakes are out of focus.
add-emitter --name near-flakes --shape box --x 40 --y 72 --size-x 96 --size-y 60 {|--size-z 90} --rate 8 \
  --lifetime 1800 --dir-x 0.5 --dir-y -1 --cone-angle 24 --speed 30 --speed-spread 5
set-forces --emitter near-flakes --turbulence 12,0.06
set-particle --emitter near-flakes --sprite soft --blend alpha --color-gradient "#d0e4ff" --size-keys "{2|2.6}@0" \
  --size-spread 0.4 --opacity-keys "0@0,0.5@0.2,0.5@0.8,0@1"

# A crystal is three thin bars. Two are born on the first, and move as it does.
add-emitter --name arms --burst 1 --lifetime 1900
set-forces --emitter arms --turbulence 10,0.08
set-particle --emitter arms --sprite circle --blend alpha --color-gradient "#e0ecff" --aspect 0.11 \
  --size-keys "0@0:ease-out,{1.1|1.7}@0.3,{0.9|1.4}@0.75,0@1" --rotation 50 --angle 60
copy-emitter --name arms --to cross-arms
set-particle --emitter cross-arms --angle 120
copy-emitter --name arms --to crystals
edit-emitter --name crystals --shape box --x 41 --y 68 --size-x 88 --size-y 62 {|--size-z 88} --rate {8|10} \
  --dir-x 0.45 --dir-y -1 --cone-angle 30 --speed 20 --speed-spread 5
set-particle --emitter crystals --angle 0 --glow 0.35 --glow-size 1.8
add-subemitter --parent crystals --on birth --emitter arms --inherit-velocity 1
add-subemitter --parent crystals --on birth --emitter cross-arms --inherit-velocity 1
