# One shot to the right: a forked flash, sparks, smoke and a spent casing
# color: #ff9a2a
# anchor: centre
# aim: 1,0
# scale: {1|1.55}
init --width {100|88} --height 64 {|--depth 100} --duration 800

# The muzzle is at x = 16.
add-emitter --name smoke --x 19 --burst 30 --at 60 --lifetime 610 --lifetime-spread 130 \
  --dir-x 1 --cone-angle 26 --speed 215 --speed-spread 170
set-forces --emitter smoke --drag 6.5 --wind 0,50 --turbulence 70,0.09
set-particle --emitter smoke --sprite smoke --blend alpha --color-gradient "#ffa848,#b0a8a0@0.25,#a8a8ac" \
  --size-keys "1.5@0:ease-out,6.6@1" --size-spread 0.4 --opacity-keys "0@0,0.36@0.14,0.2@0.5,0@1" \
  --angle-spread 50 --rotation-spread 70

add-emitter --name glow --x 38 --burst 1 --lifetime 260
set-particle --emitter glow --sprite soft --color-gradient "#ff7018,#ff4010" --aspect 1.45 --size-keys "15@0,18@1" \
  --opacity-keys "0.7@0,0.5@0.3:ease-out,0@1"

add-emitter --name pressure-ring --x 26 --burst 1 --lifetime 240 --dir-x 1 --speed 150
set-forces --emitter pressure-ring --drag 7
set-particle --emitter pressure-ring --sprite ring --plane yz --color-gradient "#ffe0b0,#ff9a2a" \
  --size-keys "3@0:ease-out,12@1" --opacity-keys "0.9@0,0@1"

# Burning gas gives the flash a ragged edge, and hangs for a moment after it.
add-emitter --name gas --x 26 --shape edge --size-x 12 --burst 20 --lifetime 190 --lifetime-spread 60 \
  --dir-x 1 --cone-angle 24 --speed 400 --speed-spread 330
set-forces --emitter gas --drag 15
set-particle --emitter gas --sprite smoke --color-gradient "#ff9a2a,#ff6a14@0.5,#e03008" --stretch 1.4 \
  --size-keys "1.5@0:ease-out,4.2@1" --size-spread 0.35 --opacity-keys "0.25@0,0.55@0.5,0@1" --angle-spread 180

# A stretched flame points the way that it moves.
add-emitter --name blast --x 38 --burst 3 --lifetime 140 --lifetime-spread 20 \
  --dir-x 1 --cone-angle 12 --speed 330 --speed-spread 130
set-forces --emitter blast --drag 18
set-particle --emitter blast --sprite flame --color-gradient "#ff9a2a,#ff7a1c@0.5,#ff4a10" --stretch 2.2 \
  --size-keys "5@0:ease-out,8.4@0.35,6.5@1" --size-spread 0.15 --opacity-keys "0.7@0,0.6@0.5,0@1"

add-emitter --name fork-up --x 21 --y 38 --burst 2 --lifetime 130 \
  --dir-x 0.45 --dir-y 1 --cone-angle 22 --speed 120 --speed-spread 50
set-forces --emitter fork-up --drag 18
set-particle --emitter fork-up --sprite flame --color-gradient "#ffc060,#ff9a2a@0.4,#ff4a10" --stretch 1.9 \
  --size-keys "2.4@0:ease-out,3.6@0.35,2.4@1" --opacity-keys "0.9@0,0.8@0.5,0@1"
copy-emitter --name fork-up --to fork-down
edit-emitter --name fork-down --y 26 --dir-x 0.45 --dir-y -1

add-emitter --name core --x 28 --burst 1 --lifetime 120 --dir-x 1 --speed 130
set-forces --emitter core --drag 18
set-particle --emitter core --sprite flame --color-gradient "#fff4e0,#ffc060" --stretch 2.8 \
  --size-keys "3.2@0,4.2@0.3,2.5@1" --opacity-keys "1@0.5,0@1"
add-emitter --name flare --x 18 --burst 1 --lifetime 130
set-particle --emitter flare --sprite spark --color-gradient "#fff4e0,#ff9a2a" --size-keys "10@0,6@1" \
  --opacity-keys "1@0.4,0@1"

add-emitter --name sparks --x 18 --burst 40 --lifetime 340 --lifetime-spread 200 \
  --dir-x 1 --cone-angle 44 --speed 340 --speed-spread 190
set-forces --emitter sparks --drag 6.5 --gravity -50 --turbulence 200,0.08
set-particle --emitter sparks --sprite soft --color-gradient "#fff0c0,#ff9a2a@0.5,#ff4a10" --intensity 2.2 \
  --size-keys "0.36@0,0.28@0.7,0@1" --size-spread 0.4 --streak 36

add-emitter --name casing --x {12|15} --burst 1 --at 70 --lifetime 640 \
  {--dir-x -0.1|--dir-z -0.25} --dir-y 1 --speed 110
set-forces --emitter casing --gravity -390
set-particle --emitter casing --sprite square --blend alpha --color-gradient "#f0c060,#b08030" --size-keys "1@0" \
  --aspect 0.4 --angle 90 --rotation 1100 --opacity-keys "1@0.8,0@1"
