# Chunky puffs in four flat greys, which break into specks
# color: #b0b0b4
# anchor: floor
# scale: {1|1.35}
init --width 84 --height 100 --duration 500 --loop

add-emitter --name specks --shape sphere --radius 14 --x 42 --y {62|54} --rate 6 --lifetime 1200 --lifetime-spread 300 \
  --speed 14 --cone-angle 70
set-forces --emitter specks --wind 4,0 --sway 2,1
set-particle --emitter specks --sprite square --blend alpha --color-gradient "#787884" --size-keys "1.1@0.94,0@1"
set-material --emitter specks --filter nearest --cutoff 0.5

# The sprite swells and breaks up by itself, so its size stays put and so do its pixels.
add-emitter --name billows --shape {ellipse --radii 14,5|disc --radius 15} --x 41 --y 48 --rate 8 --lifetime 1900 \
  --lifetime-spread 300 --speed 16 --speed-spread 5 --cone-angle 100
set-forces --emitter billows --drag 0.4 --wind {3,9|3,9,-2}
set-particle --emitter billows --sprite pixel-puff --blend alpha --size-keys "7.5@0.94,0@1"
set-material --emitter billows --filter nearest \
  --ramp "#484854@0,#787884@{0.52|0.44},#b0b0b4@{0.7|0.62},#e4e4e8@{0.88|0.82}" --ramp-steps --layer 1

add-emitter --name stem --shape sphere --radius 3 --x 37 --y 13 --rate 4 --lifetime 2300 --speed 29 --cone-angle 24
set-forces --emitter stem --drag 0.3 --wind 2,0 --sway 3,0.8
set-particle --emitter stem --sprite pixel-puff --blend alpha --size-keys "7.5@0.94,0@1"
set-material --emitter stem --filter nearest \
  --ramp "#484854@0,#787884@{0.52|0.44},#b0b0b4@{0.7|0.62},#e4e4e8@{0.88|0.82}" --ramp-steps
