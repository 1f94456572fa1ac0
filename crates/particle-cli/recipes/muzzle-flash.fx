# One shot to the right: a forked flash, sparks, smoke and a casing
# color: #ff9a2a
# anchor: centre
# scale: {1|1.5}
init --width 100 --height 64 {|--depth 64} --duration 900

add-emitter --name smoke --x 20 --burst 22 --at 50 --lifetime 680 --lifetime-spread 160 --dir-x 1 --cone-angle 22 --speed 170 --speed-spread 150
set-forces --emitter smoke --drag 6 --wind 0,30 --turbulence 50,0.07
set-particle --emitter smoke --sprite smoke --blend alpha --color-gradient "#e0a060,#98928e@0.2,#909094" \
  --size-keys "1.5@0:ease-out,5.5@1" --size-spread 0.35 --opacity-keys "0@0,0.42@0.12:ease-out,0@1" --angle-spread 180 --rotation-spread 70

add-emitter --name wisp --x 16 --rate 60 --start 120 --stop 430 --lifetime 460 --dir-x 1 --dir-y 0.8 --speed 16
set-forces --emitter wisp --drag 2 --wind 0,90 --turbulence 60,0.1 --turbulence-drift 2
set-particle --emitter wisp --sprite smoke --blend alpha --color-gradient "#a8a8ac" --size-keys "0.5@0,2@1" \
  --opacity-keys "0@0,0.3@0.15,0@1" --angle-spread 180

add-emitter --name glow --x 38 --burst 1 --lifetime 220
set-particle --emitter glow --sprite soft --color-gradient "#ff8020,#ff4a10" --aspect 1.45 --size-keys "14@0,17@1" \
  --opacity-keys "0.7@0:ease-out,0@1"

# A stretched flame points the way that it moves.
add-emitter --name blast --x 36 --burst 5 --lifetime 140 --lifetime-spread 25 --dir-x 1 --cone-angle 12 --speed 380 --speed-spread 200
set-forces --emitter blast --drag 18
set-particle --emitter blast --sprite flame --color-gradient "#ffc060,#ff9a2a@0.4,#ff4a10" --stretch 2.5 \
  --size-keys "4.5@0:ease-out,7@0.35,5@1" --size-spread 0.2 --opacity-keys "0.7@0,0.6@0.5,0@1"

add-emitter --name fork-up --x 20 --y 37 --burst 2 --lifetime 120 --dir-x 0.6 --dir-y 1 --cone-angle 14 --speed 150 --speed-spread 50
set-forces --emitter fork-up --drag 18
set-particle --emitter fork-up --sprite flame --color-gradient "#ffc060,#ff9a2a@0.4,#ff4a10" --stretch 2.4 \
  --size-keys "2@0:ease-out,3.2@0.35,2@1" --opacity-keys "1@0,0.9@0.5,0@1"
copy-emitter --name fork-up --to fork-down
edit-emitter --name fork-down --y 27 --dir-x 0.6 --dir-y -1

add-emitter --name core --x 27 --burst 2 --lifetime 110 --dir-x 1 --cone-angle 4 --speed 160
set-forces --emitter core --drag 18
set-particle --emitter core --sprite flame --color-gradient "#fff4e0,#ffc060" --stretch 3 --size-keys "2.8@0,4@0.3,2.5@1" \
  --opacity-keys "1@0,0.9@0.5,0@1"
add-emitter --name flare --x 18 --burst 1 --lifetime 110
set-particle --emitter flare --sprite spark --color-gradient "#fff4e0,#ff9a2a" --size-keys "13@0,7@1" --opacity-keys "1@0.4,0@1"

add-emitter --name sparks --x 18 --burst 36 --lifetime 300 --lifetime-spread 170 --dir-x 1 --cone-angle 42 --speed 300 --speed-spread 160
set-forces --emitter sparks --drag 5.5 --gravity -50 --turbulence 160,0.08
set-particle --emitter sparks --sprite soft --color-gradient "#fff0c0,#ff9a2a@0.5,#ff4a10" --intensity 2.2 \
  --size-keys "0.38@0,0.28@0.7,0@1" --size-spread 0.4 --streak 36

add-emitter --name casing --x 11 --burst 1 --at 60 --lifetime 700 --dir-x -0.1 --dir-y 1 {|--dir-z 0.3} --speed 95
set-forces --emitter casing --gravity -320
set-particle --emitter casing --sprite square --blend alpha --color-gradient "#f0c060,#b08030" --size-keys "1@0" --aspect 0.4 \
  --angle 90 --rotation 1100 --opacity-keys "1@0.8,0@1"
