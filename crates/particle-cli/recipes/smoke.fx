# A thick, billowing column that spreads and drifts as it rises
# color: #a0a0a4
# anchor: floor
# scale: {1|1.3}
init --width 80 --height 100 --duration 500 --loop

# A thin veil softens the column's outline.
add-emitter --name haze --x 34 --y 14 --shape sphere --radius 3 --rate 6 --lifetime 3000 --speed 26 --speed-spread 3 --cone-angle 26
set-forces --emitter haze --drag 0.35 --wind 3,5 --turbulence 7,0.04
set-particle --emitter haze --sprite smoke --blend alpha --color-gradient "#606064,#88888c" --size-keys "3@0,13@1" \
  --opacity-keys "0@0,0.25@0.3,0@1" --angle-spread 180 --rotation-spread 20

add-emitter --name skirt --x 34 --y 8 --shape {ellipse --radii 4,0.4|ring --radius 3} --outward --rate 10 --lifetime 1600 --speed 14 --speed-spread 5
set-forces --emitter skirt --drag 1 --wind 0,1.5
set-particle --emitter skirt --sprite smoke --blend alpha --color-gradient "#606064,#88888c" --size-keys "1.5@0,4@1" \
  --aspect 1.4 --opacity-keys "0@0,0.4@0.25,0@1" --angle-spread 15

# The puffs stay nearly upright, so that all of them are lit from above.
add-emitter --name billows --x 34 --y 8 --shape sphere --radius 2.5 --rate 26 --lifetime 2900 --lifetime-spread 400 \
  --speed 29 --speed-spread 5 --cone-angle 22
set-forces --emitter billows --drag 0.45 --wind 3.2,7.5 --turbulence 11,0.06 --turbulence-drift 0.5
set-particle --emitter billows --sprite smoke --blend alpha --color-gradient "#6c6c70,#a0a0a4@0.35,#b8b8bc" \
  --palette "#ffffff,#e0e0e0,#b8b8b8" --size-keys "1.8@0,4.6@0.3,8.5@1" --size-spread 0.3 \
  --opacity-keys "0@0,0.9@0.06,0.75@0.45:ease-in-out,0@1" --angle-spread 40 --rotation-spread 22
