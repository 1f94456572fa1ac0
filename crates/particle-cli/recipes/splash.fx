# A crown of water, a rebounding jet, spray and spreading ripples
# color: #48b0ff
# anchor: floor
# scale: {1|1.3}
init --width 100 --height 90 --duration 1500

add-emitter --name pool --y 18 --burst 1 --lifetime 1450
set-particle --emitter pool --sprite soft --plane xz --blend alpha --color-gradient "#2078e0" --size-keys "10@0:ease-out,27@1" \
  --opacity-keys "0.8@0,0.5@0.6,0@1"
add-emitter --name ripples --y 18 --burst 1 --interval 190 --repeat 3 --lifetime 1100
set-particle --emitter ripples --sprite ring --plane xz --color-gradient "#d0f0ff,#48b0ff" --size-keys "3@0:ease-out,24@1" \
  --opacity-keys "0.9@0,0.5@0.4,0@1" --angle-spread 180

add-emitter --name mist --y 22 --shape sphere --radius 6 --burst 16 --at 40 --lifetime 900 --lifetime-spread 200 --speed 70 --speed-spread 45 --cone-angle 80
set-forces --emitter mist --drag 3 --gravity -35
set-particle --emitter mist --sprite smoke --blend alpha --color-gradient "#b0e0ff,#78c0ff" --size-keys "2.5@0:ease-out,7@1" \
  --opacity-keys "0@0,0.24@0.15,0@1" --angle-spread 180 --rotation-spread 40

# Each finger of the crown is a drop that draws a ribbon of water behind it.
add-emitter --name crown --y 18.5 --shape {edge --size-x 14|ring --radius 7} --burst {30|44} --lifetime 800 --lifetime-spread 100 --speed 88 --speed-spread 26 --cone-angle 50
set-forces --emitter crown --gravity -230 --radial 30
add-collider --emitter crown --floor 17.9 --kill
set-particle --emitter crown --sprite circle --blend alpha --color-gradient "#d8f4ff,#78c8ff@0.5,#48b0ff" --palette "#ffffff,#a0d4ff,#70b4ff" \
  --size-keys "1@0,0.6@0.4,0.3@1" --size-spread 0.35 --opacity-keys "0.9@0.7,0@1" --trail 220 --trail-width 2 --streak 10

add-emitter --name jet --y 18.5 --shape cone --radius 2 --rate 160 --start 130 --stop 360 --lifetime 1050 --speed 140 --speed-spread 28 --cone-angle 9
set-forces --emitter jet --gravity -230
add-collider --emitter jet --floor 17.9 --kill
set-particle --emitter jet --sprite circle --blend alpha --color-gradient "#d8f4ff,#78c8ff" --palette "#ffffff,#a0d4ff,#70b4ff" \
  --size-keys "1.2@0,0.7@0.5,0.4@1" --size-spread 0.45 --opacity-keys "0.85@0.75,0@1" --trail 160 --trail-width 1.5 --streak 14

add-emitter --name foam --y 20 --shape {edge --size-x 14|ring --radius 6} --outward --burst 18 --lifetime 700 --lifetime-spread 150 --speed 36 --speed-spread 20
set-forces --emitter foam --drag 3.5
set-particle --emitter foam --sprite smoke --blend alpha --color-gradient "#f0faff,#90d0ff" --size-keys "1.5@0:ease-out,3@0.3,2@1" --size-spread 0.3 \
  --aspect 1.3 --opacity-keys "0.9@0,0.6@0.4,0@1" --angle-spread 25

add-emitter --name drops --y 19 --shape cone --radius 6 --burst 90 --lifetime 1000 --speed 100 --speed-spread 45 --cone-angle 56
set-forces --emitter drops --gravity -230 --drag 0.3
add-collider --emitter drops --floor 17.9 --kill
set-particle --emitter drops --sprite circle --color-gradient "#d8f4ff,#78c8ff" --size-keys "0.22@0,0.17@1" --size-spread 0.6 --streak 16 \
  --opacity-keys "0.9@0.8,0@1"
add-emitter --name plops --burst 1 --lifetime 420
set-particle --emitter plops --sprite ring --plane xz --color-gradient "#90d0ff" --size-keys "0.3@0:ease-out,2.8@1" --size-spread 0.4 --opacity-keys "0.8@0,0@1"
add-subemitter --parent drops --on collision --emitter plops --probability 0.4
