# A thick, billowing column that spreads and drifts as it rises
# color: #b0b0b4
# anchor: floor
# scale: {1|1.3}
init --width 84 --height 100 --duration 500 --loop

# A thin veil softens the column's outline.
add-emitter --name haze --shape sphere --radius 3 --x {36|37} --y 14 --rate 6 --lifetime 2700 \
  --speed 27 --speed-spread 3 --cone-angle {36|50}
set-forces --emitter haze --drag 0.4 --wind {4,5|3,6,-2}
set-particle --emitter haze --sprite smoke --blend alpha --color-gradient "#707074,#909094" --size-keys "3@0,12@1" \
  --opacity-keys "0@0,0.22@0.3,0@1" --angle-spread 180 --rotation-spread 20

# Smoke that rolls out along the ground.
add-emitter --name skirt --shape {edge --size-x 8|disc --radius 4} --outward --x {36|37} --y 8 --rate {14|24} \
  --lifetime 1800 --speed {17|22} --speed-spread 15
set-forces --emitter skirt --drag 0.9 --wind 0,2.5
set-particle --emitter skirt --sprite smoke --blend alpha --color-gradient "#808084,#a0a0a4" --size-keys "2.4@0,5@1" \
  --size-spread 0.25 --aspect 1.6 --opacity-keys "0@0,0.36@0.2:ease-in-out,0@1" --angle-spread 15

# The puffs stay nearly upright, so that all of them are lit from above.
add-emitter --name billows --shape sphere --radius {3|3.5} --x {36|37} --y 9 --rate {22|26} \
  --lifetime 2700 --lifetime-spread 350 --speed 33 --speed-spread 6 --cone-angle {28|40}
set-forces --emitter billows --drag 0.55 --wind {5.5,9.5|4.5,10,-4.5} --turbulence 11,0.1 --turbulence-drift 0.5
set-particle --emitter billows --sprite smoke --blend alpha --color-gradient "#808084,#b0b0b4@0.3,#d0d0d4" \
  --palette "#ffffff,#e0e0e0,#b0b0b0" --size-keys "2.8@0,5.6@0.3,9.8@1" --size-spread 0.3 \
  --opacity-keys "0@0,1@0.06,0.9@0.5:ease-in-out,0@1" --angle-spread 35 --rotation-spread 18
