# A spiky flash, a banded fireball, and outlined smoke that opens into holes
# color: #ff7a1f
# anchor: centre
# scale: {1|1.55}
init --width 100 --height 100 --duration 1500

add-emitter --name shockwave --burst 1 --at 30 --lifetime 400
set-particle --emitter shockwave --sprite ring --ring-thickness 0.07 {|--plane xz} --blend alpha \
  --color-gradient "#ffd860" --size-keys "8@0:bezier(0.1,0.7,0.4,0.95),{25|30}@1"
set-material --emitter shockwave --erode-keys "0@0.15,1@1" --erode-softness 0 --erode-edge "#ff7a1f,0.25" --cutoff 0.4

# Chunks fly out ahead of the blast, and each leaves a row of shrinking puffs.
add-emitter --name chunks --shape sphere --radius 3 --burst {6|8} --even --at 40 --lifetime 460 --lifetime-spread 80 \
  --speed {165|185} --speed-spread 25 --cone-angle {250|220}
set-forces --emitter chunks --drag 2.8 --gravity -90
set-particle --emitter chunks --sprite burst --blend alpha --size-keys "2.6@0,1.8@0.7,0@1" --rotation 500
set-material --emitter chunks --ramp "#e03c10@0,#ffb020@0.6,#fff4c0@0.9" --ramp-steps --layer 2
add-emitter --name fumes --rate 30 --lifetime 420 --lifetime-spread 80 --speed 3 --cone-angle 360
set-particle --emitter fumes --sprite billow --sprite-random --blend alpha --size-keys "1@0:ease-out,2.4@0.25,0@1" \
  --size-spread 0.3
set-material --emitter fumes --cutoff 0.2 --ramp "#282430@0,#5c5664@0.16,#8c8694@0.45" --ramp-steps --layer 1
add-subemitter --parent chunks --on step --emitter fumes

# Three clouds lie over one another, and holes in each show the cooler one behind it.
add-emitter --name smoke --shape {ring|shell} --radius 7 --outward --even --burst {9|14} --at 140 --lifetime 1180 \
  --lifetime-spread 170 --speed 56 --speed-spread 18
set-forces --emitter smoke --drag 4.2 --wind 0,22
set-particle --emitter smoke --sprite billow --sprite-random --sprite-fps 9 --blend alpha \
  --size-keys "4@0:ease-out,8.6@0.3,7.8@0.7,3@1" --size-spread 0.22 --angle-spread 20
set-material --emitter smoke --cell-blend --cutoff 0.1 --ramp "#282430@0,#4c4654@0.14,#706a78@0.42,#9c96a4@0.68" \
  --ramp-steps --erode-map cells --erode-keys "0@0.35,0.9@1" --erode-tile 0.5,0.5 --erode-softness 0 \
  --erode-edge "#282430,0.035" --layer 3

add-emitter --name fireball --shape {ring|shell} --radius 5 --outward --even --burst {8|13} --at 40 --lifetime 720 \
  --lifetime-spread 110 --speed 85 --speed-spread 25
set-forces --emitter fireball --drag 7 --wind 0,30
set-particle --emitter fireball --sprite billow --sprite-random --sprite-fps 16 --blend alpha \
  --size-keys "3@0:ease-out,7.6@0.3,6.6@1" --size-spread 0.2 --angle-spread 25
set-material --emitter fireball --cell-blend --cutoff 0.1 --ramp "#601410@0,#d83410@0.14,#ff7a1f@0.4,#ffc030@0.64" \
  --ramp-steps --erode-map cells --erode-keys "0@0.3,1@1" --erode-tile 0.5,0.5 --erode-softness 0 \
  --erode-edge "#a02010,0.07" --layer 4

add-emitter --name core --shape sphere --radius 4 --outward --burst 3 --at 40 --lifetime 520 --lifetime-spread 60 \
  --speed 30
set-forces --emitter core --drag 6 --wind 0,30
set-particle --emitter core --sprite billow --sprite-random --sprite-fps 18 --blend alpha \
  --size-keys "4@0:ease-out,8.4@0.35,7@1" --angle-spread 30
set-material --emitter core --cell-blend --cutoff 0.3 --ramp "#ff7a1f@0,#ffc030@0.26,#fff4c0@0.52" --ramp-steps \
  --erode-map cells --erode-keys "0@0.3,1@1" --erode-tile 0.45,0.45 --erode-softness 0 --erode-edge "#ffc030,0.08" \
  --layer 5

add-emitter --name sparks --shape sphere --radius 8 --outward --burst 16 --at 30 --lifetime 420 --lifetime-spread 140 \
  --speed 235 --speed-spread 60 --even
set-forces --emitter sparks --drag 5.5
set-particle --emitter sparks --sprite shard --blend alpha --size-keys "1.8@0,1.2@0.6,0@1" --streak 90
set-material --emitter sparks --ramp "#e03c10@0,#ff9a20@0.6,#ffe070@0.88" --ramp-steps --layer 2

add-emitter --name flash --burst 1 --lifetime 150
set-particle --emitter flash --sprite burst --blend alpha --size-keys "12@0:ease-out,24@0.5,12@1" --angle-spread 180
set-material --emitter flash --ramp "#e03c10@0,#ffb020@0.57,#fff4c0@0.7,#ffffff@0.88" --ramp-steps --layer 6 \
  --cutoff 0.4
