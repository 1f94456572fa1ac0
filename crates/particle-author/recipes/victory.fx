# A golden star on a sunburst, with confetti, streamers and glitter
# color: #ffc02a
# anchor: centre
# scale: {1|1.45}
init --width 100 --height 100 --duration 1800

add-emitter --name glow --burst 1 --lifetime 1750
set-particle --emitter glow --sprite soft --color-gradient "#ffa820,#ff7810" --size-keys "8@0:ease-out,25@0.12,22@1" \
  --opacity-keys "0.9@0,0.55@0.25,0.45@0.75,0@1"

# Each spark is a pair of opposite rays.
add-emitter --name rays --burst 9 --at 40 --lifetime 1650
set-particle --emitter rays --sprite spark --color-gradient "#ffc040,#ff9818" --aspect 0.6 \
  --size-keys "4@0:ease-out,23@0.14,21@0.8,12@1" --size-spread 0.2 --opacity-keys "0.45@0,0.36@0.75,0@1" \
  --angle-spread 180 --rotation 22
add-emitter --name rings --burst 1 --at 40 --interval 140 --repeat 2 --lifetime 460
set-particle --emitter rings --sprite ring --color-gradient "#fff4d0,#ffb020" --intensity 1.3 \
  --size-keys "4@0:bezier(0.1,0.7,0.4,1),23@1" --opacity-keys "1@0:ease-out,0@1"

# Everything is thrown from a ring about the badge, so that it stays in plain view.
add-emitter --name streamers --shape ring --radius 12 {|--normal 1,0.85,1} --outward --burst 14 --at 60 \
  --lifetime 1200 --lifetime-spread 250 --speed 100 --speed-spread 25 --cone-angle 30
set-forces --emitter streamers --drag 3.4 --gravity -30 --turbulence 170,0.15
set-particle --emitter streamers --sprite circle --blend alpha --palette "#ff4470,#ffc02a,#2ad8a0,#38a8ff,#b060ff" \
  --size-keys "0.25@0" --opacity-keys "1@0.7,0@1" --trail 520 --trail-width 2.4

add-emitter --name confetti --shape ring --radius 12 {|--normal 1,0.85,1} --outward --burst 150 --at 60 \
  --lifetime 1480 --lifetime-spread 250 --speed 110 --speed-spread 60 --cone-angle 60
set-forces --emitter confetti --drag 4.4 --gravity -44 --turbulence 45,0.1
set-particle --emitter confetti --sprite square --blend alpha --aspect 0.6 \
  --palette "#ff4470,#ffc02a,#2ad8a0,#38a8ff,#b060ff,#fff4e0" --size-keys "0@0,0.75@0.05,0.7@0.8,0@1" \
  --size-spread 0.3 --angle-spread 180 --rotation-spread 300 --tumble 650

add-emitter --name stars --shape ring --radius 12 {|--normal 1,0.85,1} --outward --burst 12 --at 60 \
  --lifetime 1100 --lifetime-spread 250 --speed 100 --speed-spread 30
set-forces --emitter stars --drag 4 --gravity -24
set-particle --emitter stars --sprite star --blend alpha --color-gradient "#fff0a0,#ffc02a@0.4" \
  --size-keys "0@0:ease-out,1.7@0.15,1.4@0.7,0@1" --size-spread 0.35 --angle-spread 180 --rotation-spread 260 \
  --glow 0.35

# The badge overshoots as it pops in. A paler star on top gives it a rim.
add-emitter --name badge --burst 1 --lifetime 1750
set-particle --emitter badge --sprite star --blend alpha --color-gradient "#ffffff,#e87808@0.12" \
  --size-keys "1@0:ease-out,13@0.09:bezier,9.2@0.17:bezier,10.5@0.25:bezier,10@0.33,10@0.82:ease-out,11@0.89:ease-in,0@1"
add-emitter --name badge-face --burst 1 --lifetime 1750
set-particle --emitter badge-face --sprite star --blend alpha --color-gradient "#ffffff,#ffd440@0.12" \
  --size-keys "0.8@0:ease-out,10.4@0.09:bezier,7.4@0.17:bezier,8.4@0.25:bezier,8@0.33,8@0.82:ease-out,8.8@0.89:ease-in,0@1"
add-emitter --name gleam --x {54|57} --y 58 {|--z 51} --burst 1 --at 520 --lifetime 520
set-particle --emitter gleam --sprite spark --size-keys "0@0:ease-out,6@0.35:ease-in,0@1" --rotation -90 --angle 20

add-emitter --name glitter --shape sphere --radius 42 --inner-radius 16 --rate 40 --start 150 --stop 1380 --lifetime 400
set-particle --emitter glitter --sprite spark --palette "#ffffff,#ffe080" \
  --size-keys "0@0:ease-out,2@0.35:ease-in,0@1" \
  --size-spread 0.55 --rotation-spread 60
