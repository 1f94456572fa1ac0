# Round, outlined puffs in flat bands, which open into holes as they rise
# color: #b0b0b4
# anchor: floor
# scale: {1|1.3}
init --width 84 --height 100 --duration 500 --loop

add-emitter --name flecks --shape sphere --radius 6 --x 39 --y 48 --rate 4 --lifetime 1500 --lifetime-spread 300 \
  --speed 34 --cone-angle 150
set-forces --emitter flecks --drag 0.6 --wind 4,8
set-particle --emitter flecks --sprite billow --sprite-random --blend alpha --size-keys "0@0,1.9@0.4,0@1" \
  --size-spread 0.3
set-material --emitter flecks --cutoff 0.15 --ramp "#34343c@0,#84848c@0.2,#d8d8dc@0.5" --ramp-steps

# The first stop of the ramp is the outline, since the sprite dims towards its edge.
add-emitter --name billows --shape sphere --radius 3 --x 36 --y 10 --rate {6|8} --lifetime 2700 --lifetime-spread 200 \
  --speed 29 --speed-spread 3 --cone-angle {34|48}
set-forces --emitter billows --drag 0.5 --wind {4,11|4,11,-3} --sway 2.5,0.5
set-particle --emitter billows --sprite billow --sprite-random --sprite-fps 8 --blend alpha \
  --size-keys "0.5@0:ease-out,4.4@0.12,9.4@0.6,8.6@0.85,5@1" --size-spread 0.18 --angle-spread 15
set-material --emitter billows --cell-blend --cutoff 0.08 --ramp "#34343c@0,#787884@0.17,#b0b0b4@0.44,#e4e4e8@0.68" \
  --ramp-steps --erode-map cells --erode-keys "0@0.5,0.9@1" --erode-tile 0.5,0.5 --erode-softness 0 \
  --erode-edge "#34343c,0.035" --layer 1

add-emitter --name skirt --shape {edge --size-x 6|ring --radius 3} --outward --x 36 --y 9 --rate 8 --lifetime 1300 \
  --speed 15 --speed-spread 4
set-forces --emitter skirt --drag 1.1 --wind 0,1
set-particle --emitter skirt --sprite billow --sprite-random --sprite-fps 8 --blend alpha \
  --size-keys "1@0:ease-out,3.8@0.3,0@1" --size-spread 0.2 --aspect 1.2
set-material --emitter skirt --cell-blend --cutoff 0.08 --ramp "#34343c@0,#787884@0.18,#b0b0b4@0.42,#e4e4e8@0.68" \
  --ramp-steps
