# A rolling, lit column that frays into wisps as it drifts
# color: #b0b0b4
# anchor: floor
# scale: {1|1.3}
init --width 84 --height 100 --duration 500 --loop

# A thin veil softens the column's outline.
add-emitter --name haze --shape sphere --radius 3 --x 36 --y 14 --rate 6 --lifetime 2700 --speed 27 --speed-spread 3 \
  --cone-angle {36|50}
set-forces --emitter haze --drag 0.4 --wind {4,5|3,6,-2}
set-particle --emitter haze --sprite smoke --blend alpha --color-gradient "#606064,#808084" --size-keys "3@0,13@1" \
  --opacity-keys "0@0,0.4@0.3,0@1" --angle-spread 180 --rotation-spread 20
set-material --emitter haze --warp 0.12,0.4 --erode-keys "0.1@0,0.6@1" --erode-softness 0.5 {|--soft 12}

add-emitter --name skirt --shape {edge --size-x 8|disc --radius 4} --outward --x 36 --y 8 --rate {10|16} \
  --lifetime 1800 --speed 15 --speed-spread 8
set-forces --emitter skirt --drag 0.9 --wind 0,2
set-particle --emitter skirt --sprite billow --sprite-random --sprite-fps 9 --blend alpha \
  --color-gradient "#b0b0b4,#d8d8dc" --size-keys "2.2@0,4.8@1" --size-spread 0.25 --aspect 1.4 \
  --opacity-keys "0@0,0.8@0.15,0@1" --angle-spread 10
set-material --emitter skirt --cell-blend --ramp "#505050@0,#ffffff@1" --erode-keys "0@0.1,0.8@1" --erode-softness 0.5 \
  --erode-tile 0.7,0.7 {|--lit 0.7 --soft 6} --layer 1

# The puffs stay nearly upright, so that all of them are lit from above.
add-emitter --name billows --shape sphere --radius 3 --x 36 --y 9 --rate {12|16} --lifetime 2700 --lifetime-spread 300 \
  --speed 33 --speed-spread 5 --cone-angle {30|48}
set-forces --emitter billows --drag 0.55 --wind {5.5,10.5|4.5,11,-4.5} --turbulence 9,0.1 --turbulence-drift 0.5
set-particle --emitter billows --sprite billow --sprite-random --sprite-fps 10 --blend alpha \
  --color-gradient "#b0b0b4,#e8e8ec@0.35,#ffffff" --palette "#ffffff,#ececec,#d0d0d0" --size-keys "2.6@0,6@0.3,10.5@1" \
  --size-spread 0.25 --opacity-keys "0@0,1@0.05,0.95@0.6,0@1" --angle-spread 25 --rotation-spread 12
set-material --emitter billows --cell-blend --ramp "#44444e@0,#84848c@0.42,#f4f4f4@0.92" --warp 0.015,0.5 \
  --erode-keys "0@0.25,0.8@1" --erode-softness 0.6 --erode-tile 0.8,0.8 --erode-scroll 0,0.1 \
  {|--lit 0.7 --soft 8} --layer 2
