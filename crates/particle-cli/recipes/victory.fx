# A golden star on a sunburst, with confetti, streamers and glitter
# color: #ffc02a
# anchor: centre
# scale: {1|1.4}
init --width 100 --height 100 --duration 1800

add-emitter --name glow --burst 1 --lifetime 1750
set-particle --emitter glow --sprite soft --color-gradient "#ffc02a,#ff8a14" --size-keys "8@0:ease-out,24@0.12,19@1" --opacity-keys "0.9@0,0.55@0.25,0.45@0.75,0@1"
add-emitter --name rays --burst 9 --at 40 --lifetime 1650
set-particle --emitter rays --sprite spark --color-gradient "#ffd860,#ffa01c" --aspect 0.5 --size-keys "4@0:ease-out,21@0.14,19@0.8,12@1" --size-spread 0.2 \
  --opacity-keys "0.6@0,0.4@0.75,0@1" --angle-spread 180 --rotation 22
add-emitter --name rings --burst 1 --at 40 --interval 140 --repeat 2 --lifetime 560
set-particle --emitter rings --sprite ring --color-gradient "#fff4d0,#ffc02a" --size-keys "4@0:bezier(0.1,0.7,0.4,1),23@1" --opacity-keys "1@0:ease-out,0@1"

add-emitter --name streamers --burst 14 --at 40 --lifetime 1200 --lifetime-spread 250 --speed 135 --speed-spread 30 --cone-angle 300
set-forces --emitter streamers --drag 3.4 --gravity -55 --turbulence 190,0.11
set-particle --emitter streamers --sprite circle --blend alpha --palette "#ff4470,#ffc02a,#2ad8a0,#38a8ff,#b060ff" --size-keys "0.3@0" \
  --opacity-keys "1@0.7,0@1" --trail 420 --trail-width 1.8

add-emitter --name confetti --shape sphere --radius 4 --burst 150 --at 40 --lifetime 1500 --lifetime-spread 250 --speed 135 --speed-spread 75 --cone-angle 290
set-forces --emitter confetti --drag 4.4 --gravity -75 --turbulence 50,0.08
set-particle --emitter confetti --sprite square --blend alpha --palette "#ff4470,#ffc02a,#2ad8a0,#38a8ff,#b060ff,#fff4e0" --aspect 0.6 \
  --size-keys "0@0,0.75@0.05,0.7@0.8,0@1" --size-spread 0.3 --angle-spread 180 --rotation-spread 300 --tumble 650

add-emitter --name stars --shape shell --radius 5 --outward --burst 14 --at 40 --lifetime 1100 --lifetime-spread 250 --speed 120 --speed-spread 40
set-forces --emitter stars --drag 4 --gravity -30
set-particle --emitter stars --sprite star --blend alpha --color-gradient "#fff0a0,#ffc02a@0.4" --size-keys "0@0:ease-out,1.7@0.15,1.4@0.7,0@1" --size-spread 0.35 \
  --angle-spread 180 --rotation-spread 260 --glow 0.35

# The badge overshoots as it pops in. A paler star on top gives it a bevel.
add-emitter --name badge --burst 1 --lifetime 1750
set-particle --emitter badge --sprite star --blend alpha --color-gradient "#ffffff,#ff9c14@0.14" \
  --size-keys "1@0:ease-out,11.5@0.09:bezier,8.2@0.17:bezier,9.4@0.25:bezier,9@0.33,9@0.82:ease-out,10@0.89:ease-in,0@1"
add-emitter --name badge-face --burst 1 --lifetime 1750
set-particle --emitter badge-face --sprite star --blend alpha --color-gradient "#ffffff,#ffdc50@0.14" \
  --size-keys "0.8@0:ease-out,9@0.09:bezier,6.4@0.17:bezier,7.3@0.25:bezier,7@0.33,7@0.82:ease-out,7.8@0.89:ease-in,0@1"

add-emitter --name glitter --shape sphere --radius 42 --inner-radius 12 --rate 44 --start 150 --stop 1380 --lifetime 400
set-particle --emitter glitter --sprite spark --palette "#ffffff,#ffe080" --size-keys "0@0:ease-out,2@0.35:ease-in,0@1" --size-spread 0.55 --rotation-spread 60
