# Retro effects, and sprite sheets of a few flat colours
# Choose the size first: at 50 pixels a side, a pixel is 2 units, so a square of 1u is one pixel and of 2u is four.
# pixel-puff is 16 pixels wide, so it is 16u. Nothing fades or turns: colours step, with two stops close together, and
# things shrink by whole pixels and vanish. Keep all of it inside the field, which is the cell. To make the sheet:
#   {bin} bake --pixel-art --size 50 --frames 12
init --defaults --width 100 --height 100 --duration 1000 --fps 12

add-emitter --name smoke --shape sphere --radius 10 --outward --even --burst 7 --at 160 --lifetime 700 --lifetime-spread 120 --speed 45
set-forces --emitter smoke --drag 4 --wind 0,20
set-particle --emitter smoke --sprite pixel-puff --blend alpha --size-keys "16u@0.94,0@1"
set-material --emitter smoke --filter nearest --ramp "#383040@0,#605868@0.45,#908898@0.72" --ramp-steps

add-emitter --name fire --shape sphere --radius 6 --outward --even --burst 6 --lifetime 560 --lifetime-spread 100 --speed 70 --speed-spread 30
set-forces --emitter fire --drag 6
set-particle --emitter fire --sprite pixel-puff --blend alpha --size-keys "16u@0.94,0@1"
set-material --emitter fire --filter nearest --ramp "#a02018@0,#f06018@0.5,#ffd040@0.68,#fff8d0@0.84" --ramp-steps --layer 1

add-emitter --name bits --shape sphere --radius 5 --outward --burst 22 --lifetime 650 --lifetime-spread 250 --speed 130 --speed-spread 30
set-forces --emitter bits --drag 4.5 --gravity -16
set-particle --emitter bits --sprite square --blend alpha --color-gradient "#ffd040@0.4,#f06018@0.41" --size-keys "2.1u@0.5,1.1u@0.52,1.1u@0.95,0@1"
set-material --emitter bits --filter nearest --cutoff 0.5 --layer 2
