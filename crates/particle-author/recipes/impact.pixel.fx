# An outlined star of stepped rays, with square sparks and a few puffs
# color: #ffa030
# anchor: centre
# scale: {1|1.45}
init --width 100 --height 100 --duration 800

# A square of size 0.52 is one pixel when about 50 of them span the field. Sizes and colours change in steps.
add-emitter --name dust --shape {ring|shell} --radius 7 --outward --even --burst 5 --at 170 --lifetime 480 \
  --lifetime-spread 120 --speed 65 --speed-spread 40
set-forces --emitter dust --drag 5 --wind 0,20
set-particle --emitter dust --sprite pixel-puff --blend alpha --size-keys "5@0.94,0@1"
set-material --emitter dust --filter nearest --ramp "#605868@0,#908898@0.45,#d0ccd4@0.72" --ramp-steps

# Each burst follows the one before, so that rows of shrinking squares make the rays.
add-emitter --name rays --shape ring --arc -45,315 {|--normal 1,0,1} --radius 1 --outward --even --burst 4 \
  --interval 8 --repeat 15 --lifetime 130 --speed 520
set-forces --emitter rays --drag 8
set-particle --emitter rays --sprite square --blend alpha \
  --color-gradient "#fff8d0@0.3,#ffd848@0.301,#ffd848@0.6,#ffa030@0.601" \
  --size-keys "3.1@0.1,2.08@0.11,2.08@0.3,1.3@0.31,1.3@0.55,0.52@0.56,0.52@0.95,0@1"
set-material --emitter rays --filter nearest --cutoff 0.5 --layer 3
add-emitter --name short-rays --shape ring {|--normal 1,0,1} --radius 1 --outward --even --burst 4 --at 10 \
  --interval 10 --repeat 10 --lifetime 150 --speed 340
set-forces --emitter short-rays --drag 8
set-particle --emitter short-rays --sprite square --blend alpha \
  --color-gradient "#fff8d0@0.3,#ffd848@0.301,#ffd848@0.6,#ffa030@0.601" \
  --size-keys "2.08@0.3,1.04@0.31,1.04@0.6,0.52@0.61,0.52@0.95,0@1"
set-material --emitter short-rays --filter nearest --cutoff 0.5 --layer 3

# Darker copies, a pixel larger on each side, lie behind them as an outline.
copy-emitter --name rays --to outline
set-particle --emitter outline --color-gradient "#c83414" \
  --size-keys "4.3@0.1,3.3@0.11,3.3@0.3,2.5@0.31,2.5@0.55,1.56@0.56,1.56@0.8,0.52@0.81,0.52@0.95,0@1"
set-material --emitter outline --layer 2
copy-emitter --name short-rays --to short-outline
set-particle --emitter short-outline --color-gradient "#c83414" \
  --size-keys "3.3@0.3,2.2@0.31,2.2@0.6,1.3@0.61,1.3@0.95,0@1"
set-material --emitter short-outline --layer 2

add-emitter --name ring --shape ring --radius 18 --outward --even --burst 24 --at 120 --lifetime 260 \
  --lifetime-spread 60 --speed 170
set-forces --emitter ring --drag 6
set-particle --emitter ring --sprite square --blend alpha --color-gradient "#ffa030@0.5,#c83414@0.501" \
  --size-keys "1.04@0.5,0.52@0.52,0.52@0.94,0@1"
set-material --emitter ring --filter nearest --cutoff 0.5 --layer 1

add-emitter --name sparks --shape sphere --radius 5 --outward --burst 16 --at 60 --lifetime 540 --lifetime-spread 180 \
  --speed 140 --speed-spread 50
set-forces --emitter sparks --drag 4.6 --gravity -110
set-particle --emitter sparks --sprite square --blend alpha \
  --color-gradient "#ffd848@0.3,#ffa030@0.31,#ffa030@0.6,#c83414@0.61" --size-keys "1.04@0.6,0.52@0.62,0.52@0.95,0@1"
set-material --emitter sparks --filter nearest --cutoff 0.5 --layer 1
