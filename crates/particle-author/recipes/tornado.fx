# A whirling funnel that kicks up dust and flings debris round itself
# color: #b8b0a0
# anchor: floor
# scale: {1|1.22}
init --width 90 --height 100 --duration 2000 --loop

# Each funnel is one particle that lasts the whole cycle. A map that is stretched round it tears it into moving bands.
{add-beam --name core --from 45,4 --to 45,94 --width 56 --bend -5,0|add-emitter --name core --y 43} --burst 1 \
  --lifetime 2000
set-particle --emitter core --blend alpha --color-gradient "#787064" \
  {--sprite ribbon --trail-width-keys "0.16@0:ease-in,1@1" --trail-opacity-keys "0@0,1@0.08,1@0.8,0@1"|} \
  {|--mesh cone --face 0,-1,0 --size-keys 25 --scale-3d 0.42,1,0.42}
set-material --emitter core --erode-keys {0.1|0.3} --erode-tile {0.4,3|1,4} --erode-scroll {1,1|2,-1} \
  --erode-sweep 0,{0.1|0.35} --erode-softness 0.35 --warp 0.04,1 --lit 0.8 {|--soft 6}

{add-beam --name funnel --from 45,4 --to 45,98 --width 78 --bend -4,0|add-emitter --name funnel --y 40} --burst 1 \
  --lifetime 2000
set-particle --emitter funnel --blend alpha --color-gradient "#b8b0a0" --opacity-keys 0.9 \
  {--sprite ribbon --trail-width-keys "0.18@0:ease-in,1@1" --trail-opacity-keys "0@0,1@0.08,1@0.75,0@1"|} \
  {|--mesh cone --face 0,-1,0 --size-keys 29 --scale-3d 0.54,1,0.54}
set-material --emitter funnel --erode-keys {0.36|0.46} --erode-tile {0.5,5|1,7} --erode-scroll {1.5,2|1.5,-2} \
  --erode-sweep 0,{0.05|0.25} --erode-softness 0.25 --warp 0.05,1 --lit 0.8 {|--soft 6}

# Torn rings climb it, each a little off its axis, which makes it writhe.
add-emitter --name gusts --shape disc --radius 2.5 --y 6 --rate 7 --lifetime 2000 --speed 43
set-forces --emitter gusts --sway 3,0.8
set-particle --emitter gusts {--sprite ring --plane xz|--mesh cylinder --scale-3d 1,0.2,1} --blend alpha \
  --color-gradient "#b8b0a0,#e4e0d8" --size-keys "3.5@0:ease-in,{19|20}@1" --size-spread 0.15 \
  --opacity-keys "0@0,0.8@0.15,0.8@0.7,0@1"
set-material --emitter gusts --erode-keys "0.42@0,0.58@1" --erode-tile {1,2|1,1.5} --erode-scroll 1.8,0 \
  --erode-softness 0.3 --lit 0.6

add-emitter --name dust --shape {edge --size-x 12|ring --radius 7} --outward --y 5 --rate {12|18} --lifetime 1500 \
  --lifetime-spread 300 --speed 24 --speed-spread 10
set-forces --emitter dust --drag 1 --wind 0,9 {|--orbit 170 --orbit-spiral}
set-particle --emitter dust --sprite billow --sprite-random --sprite-fps 12 --blend alpha \
  --color-gradient "#a89c88,#c8c0b0" --size-keys "2.5@0,6.5@1" --size-spread 0.3 --opacity-keys "0@0,0.75@0.2,0@1" \
  --angle-spread 40
set-material --emitter dust --cell-blend --erode-keys "0@0.3,0.7@1" --erode-softness 0.6 --lit 0.7 {|--soft 7}

add-emitter --name debris --shape {edge --size-x 10|ring --radius 10} --y 3 --rate 16 --lifetime 1900 \
  --lifetime-spread 300 --speed 36 --speed-spread 16
set-forces --emitter debris {--sway 20,0.9|--orbit 330 --orbit-spiral --radial 16}
set-particle --emitter debris {--sprite shard --blend alpha --angle-spread 180 --rotation-spread 500|} \
  {|--mesh rock --spin-3d 500} --palette "#887864,#a09484,#685c50" --size-keys "0@0,1@0.1,1@0.85,0@1" \
  --size-spread 0.55
