# Chunky puffs that cool from white to soot in flat colours, with square debris
# color: #ff7a1f
# anchor: centre
# scale: {1|1.55}
init --width 100 --height 100 --duration 1500

add-emitter --name shockwave --shape ring --radius 8 --even --outward --burst 40 --lifetime 330 --lifetime-spread 40 \
  --speed 230
set-forces --emitter shockwave --drag 5.6
set-particle --emitter shockwave --sprite square --blend alpha --color-gradient "#ffd040@0.5,#ff8c20@0.51" \
  --size-keys "1.04@0.6,0.52@0.62,0.52@0.94,0@1"
set-material --emitter shockwave --filter nearest --cutoff 0.5 --layer -1

# Every puff has one size, so that its pixels do too: about 50 of them span the field.
add-emitter --name smoke --shape sphere --radius 13 --outward --even --burst {11|16} --at 200 --lifetime 1100 \
  --lifetime-spread 190 --speed 48 --speed-spread 22
set-forces --emitter smoke --drag 3.6 --wind 0,22
set-particle --emitter smoke --sprite pixel-puff --blend alpha --size-keys "7.5@0.94,0@1"
set-material --emitter smoke --filter nearest --ramp "#383040@0,#605868@0.45,#908898@0.72" --ramp-steps

add-emitter --name fireball --shape {ring|shell} --radius 6 --outward --even --burst {8|10} --at 50 --lifetime 760 \
  --lifetime-spread 140 --speed 110 --speed-spread 50
set-forces --emitter fireball --drag 6 --wind 0,26
set-particle --emitter fireball --sprite pixel-puff --blend alpha --size-keys "7.5@0.94,0@1"
set-material --emitter fireball --filter nearest --ramp "#801c18@0,#e03c10@0.5,#ff8c20@0.68,#ffd040@0.84" --ramp-steps \
  --layer 1

add-emitter --name core --shape sphere --radius 7 --outward --burst 4 --at 50 --lifetime 640 --lifetime-spread 100 \
  --speed 24
set-forces --emitter core --drag 5 --wind 0,26
set-particle --emitter core --sprite pixel-puff --blend alpha --size-keys "7.5@0.94,0@1"
set-material --emitter core --filter nearest --ramp "#e03c10@0,#ff8c20@0.45,#ffd040@0.62,#fff8d0@0.8" --ramp-steps \
  --layer 2

add-emitter --name debris --shape sphere --radius 6 --outward --burst 24 --at 40 --lifetime 750 --lifetime-spread 300 \
  --speed 122 --speed-spread 30
set-forces --emitter debris --drag 4.4 --gravity -16
set-particle --emitter debris --sprite square --blend alpha \
  --color-gradient "#ffd040@0.2,#ff8c20@0.21,#ff8c20@0.5,#e03c10@0.51" --size-keys "1.04@0.5,0.52@0.52,0.52@0.95,0@1"
set-material --emitter debris --filter nearest --cutoff 0.5 --layer 3

add-emitter --name flash --shape {ring|shell} --radius 5 --even --outward --burst {5|9} --lifetime 140 --speed 60
set-particle --emitter flash --sprite pixel-puff --sprite-cells 6 --blend alpha --size-keys "7.5@0.8,0@1"
set-material --emitter flash --filter nearest --ramp "#ff8c20@0,#ffd040@0.5,#fff8d0@0.64" --ramp-steps --layer 4
