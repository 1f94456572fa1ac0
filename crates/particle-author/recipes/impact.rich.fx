# A hard flash, torn rays and a breaking ring, with sparks on curving trails and a puff of dust
# color: #ffa030
# anchor: centre
# scale: {1|1.45}
init --width 100 --height 100 --duration 800

add-emitter --name dust --shape shell --radius 7 --outward --even --burst {9|13} --at 50 --lifetime 620 \
  --lifetime-spread 120 --speed 90 --speed-spread 40
set-forces --emitter dust --drag 6 --wind 0,20
set-particle --emitter dust --sprite billow --sprite-random --sprite-fps 16 --blend alpha \
  --color-gradient "#ff9030,#d0a890@0.35,#c8c8cc" --size-keys "2.5@0:ease-out,6.6@1" --size-spread 0.3 \
  --opacity-keys "0@0,0.4@0.2,0@1" --angle-spread 50
set-material --emitter dust --cell-blend --erode-keys "0@0.1,0.8@1" --erode-softness 0.6 {|--lit 0.5 --soft 8}

add-emitter --name glow --burst 1 --lifetime 520
set-particle --emitter glow --sprite soft --color-gradient "#ff7820,#f03010" --size-keys "18@0:ease-out,25@1" \
  --opacity-keys "0.9@0,0.5@0.3,0@1"
set-material --emitter glow --additive 0.4 {|--soft 25} --layer 1
{|add-light --emitter glow --radius 90 --intensity 3 --color "#ffa040"}

add-emitter --name ring --burst 1 --at 20 --lifetime 340
set-particle --emitter ring --sprite ring --intensity 1.2 --size-keys "5@0:bezier(0.1,0.7,0.4,1),20@1" \
  --angle-spread 180
set-material --emitter ring --ramp "#e03008@0.1,#ff8020@0.7,#ffd060@1" --erode-keys "0@0,0.95@1" --erode-tile 2,2 \
  --erode-softness 0.2 --additive 0.03 {|--soft 5} --layer 2

# Stretched flames point the way that they move, and streaks tear each one from its root.
add-emitter --name rays --shape shell --radius 10 --outward --even --burst {11|16} --lifetime 340 --lifetime-spread 70 \
  --speed 160 --speed-spread 75
set-forces --emitter rays --drag 10
set-particle --emitter rays --sprite flame --aspect 0.6 --stretch 2.4 --size-keys "3.5@0:ease-out,5.2@0.3,4@1" \
  --size-spread 0.35
set-material --emitter rays --ramp "#c82008@0.2,#f86018@0.6,#ffc050@0.95" --erode-map streaks \
  --erode-keys "0.1@0.1,0.95@1" --erode-sweep 0,0.4 --erode-tile 0.6,0.4 --additive 0.03 {|--soft 4} --layer 3

add-emitter --name sparks --shape shell --radius 5 --outward --even --burst 24 --at 20 --lifetime 540 \
  --lifetime-spread 200 --speed {150|170} --speed-spread 85
set-forces --emitter sparks --drag 4.8 --gravity -80
set-particle --emitter sparks --blend alpha --color-gradient "#fff0c0,#ffa030@0.5,#ff5018" \
  --size-keys "0.55@0,0.5@0.6,0@1" --size-spread 0.4 --trail 150 --trail-only --trail-opacity-keys "1@0" \
  --trail-width-keys "0.3@0,1@0.15,0@1" --trail-gradient "#ffffff@0.3,#ff7030"
set-material --emitter sparks --layer 4

{|add-emitter --name chips --shape sphere --radius 4 --outward --burst 14 --at 20 --lifetime 660 --lifetime-spread 100 \
  --speed 110 --speed-spread 45
set-forces --emitter chips --drag 2.6 --gravity -110
set-particle --emitter chips --mesh shard --spin-3d 900 --scale-3d 1.5,1,3 --color-gradient "#ffc070,#988880@0.4" \
  --size-keys "1.1@0.7,0@1" --size-spread 0.4}

add-emitter --name core --burst 1 --lifetime 240
set-particle --emitter core --sprite burst --size-keys "8@0:ease-out,13@0.4,11@1" --angle-spread 180
set-material --emitter core --ramp "#ff7820@0.45,#ffd060@0.7,#ffffff@0.92" --erode-keys "0@0.3,1@1" \
  --erode-softness 0.25 --additive 0.2 {|--soft 5} --layer 5

add-emitter --name glint --burst 1 --lifetime 240
set-particle --emitter glint --sprite spark --angle -62 --aspect 0.55 --size-keys "20@0:ease-out,29@0.2:ease-out,0@1"
set-material --emitter glint --ramp "#ff7820@0,#ffd060@0.3,#ffffff@0.65" --additive 0.2 --layer 6
