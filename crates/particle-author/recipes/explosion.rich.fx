# A rolling fireball that burns away into sooty smoke, with a shockwave, fragments and embers
# color: #ff7a1f
# anchor: centre
# scale: {1|1.55}
init --width 100 --height 100 --duration 1500

add-emitter --name bloom {|--y 64} --burst 1 --lifetime 900
set-particle --emitter bloom --sprite soft --color-gradient "#ffa040,#ff5a14@0.3,#c02008" \
  --size-keys "18@0:ease-out,29@0.2,26@1" --opacity-keys "1@0,0.7@0.3,0@1"
set-material --emitter bloom --additive 0.6 {|--soft 30}
{|add-light --emitter bloom --radius 100 --intensity 5 --intensity-keys "1@0:ease-out,0.45@0.3,0@1" --flicker 0.2}

add-emitter --name shockwave {|--y 50.6} --burst 1 --at 20 --lifetime 420
set-particle --emitter shockwave --sprite ring {|--plane xz} --color-gradient "#fff2d8,#ffa040@0.4,#ff6a28" \
  --size-keys "5@0:bezier(0.1,0.7,0.5,0.9),{25|31}@1" --opacity-keys "1@0.4,0@1" --intensity 1.3
set-material --emitter shockwave --additive 0.4 --erode-keys "0@0,0.8@1" --erode-tile 2,2 --erode-softness 0.4 --layer 1

# Burning fragments, whose trails give the blast its spiky outline.
add-emitter --name fragments --shape sphere --radius 3 --burst {9|12} --lifetime 520 --lifetime-spread 140 --speed 150 \
  --speed-spread 30 --cone-angle 280 --even
set-forces --emitter fragments --drag 3.2 --gravity -70
set-particle --emitter fragments --sprite soft --color-gradient "#ffe0a0,#ff7a1f" --intensity {2|1.6} \
  --size-keys "1.5@0,1@0.7,0@1" --streak 40
set-material --emitter fragments {--additive 0.3 --layer 3|--additive 0 --layer 8}
add-emitter --name fumes --rate 90 --lifetime 520 --lifetime-spread 120 --speed 3 --cone-angle 360
set-forces --emitter fumes --wind 0,10
set-particle --emitter fumes --sprite smoke --blend alpha --intensity 1.3 \
  --color-gradient "#ffb050,#f05816@0.14,#54443f@0.36,#58585c" --size-keys "0.7@0,2@1" --size-spread 0.3 \
  --opacity-keys "0.9@0,0.5@0.4,0@1" --angle-spread 180
set-material --emitter fumes {|--soft 3} --layer 2
add-subemitter --parent fragments --on step --emitter fumes

{|# The ground is at the blast's centre. For a blast in the air, remove this emitter.
add-emitter --name rubble --shape disc --radius 5 --y 52 --burst 20 --lifetime 1420 --lifetime-spread 70 --speed 112 \
  --speed-spread 26 --cone-angle 110
set-forces --emitter rubble --gravity -340 --drag 1.5
add-collider --emitter rubble --floor 50 --bounce 0.25 --friction 0.5 --particle-radius
set-particle --emitter rubble --mesh rock --spin-3d 600 --color-gradient "#ffa050,#80706c@0.3" \
  --size-keys "1@0.86,0@1" --size-spread 0.5}

# Smoke swells out from behind the fire, lit by it at first.
add-emitter --name smoke --shape sphere --radius 9 --outward --burst {16|22} --at 110 --lifetime 1240 \
  --lifetime-spread 140 --speed 56 --speed-spread 22 --even
set-forces --emitter smoke --drag 3.8 --wind 0,24 --turbulence 16,0.05
set-particle --emitter smoke --sprite billow --sprite-random --sprite-fps 12 --blend alpha \
  --color-gradient "#ff7a30,#b87050@0.25,#948c8c@0.5,#b0b0b4" --size-keys "4@0:ease-out,7.4@0.35,9@1" \
  --size-spread 0.25 --opacity-keys "0@0,1@0.1,0.9@0.6,0@1" --angle-spread 30 --rotation-spread 20
set-material --emitter smoke --cell-blend --ramp "#303030@0,#707070@0.45,#d8d8d8@1" --erode-keys "0@0.4,0.8@1" \
  --erode-softness 0.6 --erode-tile 0.8,0.8 {|--lit 0.5 --soft 12} --layer 4

# This ramp runs backwards, so the lobes are soot and the creases between them still glow.
add-emitter --name cinders --shape sphere --radius 7 --outward --even --burst {10|16} --at 80 --lifetime 1020 \
  --lifetime-spread 140 --speed 62 --speed-spread 26
set-forces --emitter cinders --drag 4.8 --wind 0,32
set-particle --emitter cinders --sprite billow --sprite-random --sprite-fps 14 --blend alpha \
  --color-gradient "#ffffff@0.5,#907070" --size-keys "4@0:ease-out,7.6@0.35,8.4@1" --size-spread 0.2 \
  --opacity-keys "1@0.7,0@1" --angle-spread 40 --rotation-spread 25
set-material --emitter cinders --cell-blend \
  --ramp "#802008@0,#ff9428@0.2,#e04410@0.34,#582418@0.5,#302828@0.64,#605858@1" --erode-keys "0@0.4,0.9@1" \
  --erode-softness 0.4 --erode-tile 0.6,0.6 {|--soft 10} --layer 5

# The fire covers instead of adding, so it keeps its shape until it burns through.
add-emitter --name fireball --shape {ring|shell} --radius 5 --outward --burst {13|20} --lifetime 660 \
  --lifetime-spread 150 --speed 90 --speed-spread 45 --even
set-forces --emitter fireball --drag 8 --wind 0,44 --turbulence 40,0.07
set-particle --emitter fireball --sprite billow --sprite-random --sprite-fps 20 --blend alpha --intensity 1.4 \
  --color-gradient "#ffffff@0.2,#f0c8a0@0.55,#d07040" --size-keys "3@0:ease-out,7@0.25,8@1" --size-spread 0.3 \
  --angle-spread 70 --rotation-spread 50
set-material --emitter fireball --cell-blend --warp 0.025,1.5 \
  --ramp "#401008@0,#a82808@0.25,#f06814@0.48,#ffac38@0.68,#fff0b0@0.92" --erode-keys "0@0.3,1@1" \
  --erode-softness 0.25 --erode-edge "#e8400c,0.08" --erode-tile 0.6,0.6 {|--soft 9} --layer 6

add-emitter --name blaze --shape sphere --radius 3 --outward --burst {7|10} --lifetime 600 --lifetime-spread 100 \
  --speed 30 --speed-spread 20
set-forces --emitter blaze --drag 5 --wind 0,36
set-particle --emitter blaze --sprite billow --sprite-random --sprite-fps 24 --intensity 1.3 \
  --color-gradient "#ffffff,#ffd8a0@0.5,#ff8040" --size-keys "3@0:ease-out,6.6@0.3,7@1" --size-spread 0.25 \
  --angle-spread 180 --rotation-spread 70
set-material --emitter blaze --cell-blend --warp 0.04,2 --ramp "#c03008@0.1,#ff8a20@0.45,#ffe090@0.8" \
  --erode-keys "0@0.15,1@1" --erode-softness 0.5 --additive 0.3 {|--soft 9} --layer 7

add-emitter --name sparks --shape sphere --radius 5 --outward --burst 60 --lifetime 900 --lifetime-spread 550 \
  --speed 150 --speed-spread 75
set-forces --emitter sparks --drag 5 --gravity -14 --turbulence 60,0.08
set-particle --emitter sparks --sprite soft --color-gradient "#ffe0a0,#ff8a28@0.3,#ff4a10" --intensity 1.6 \
  --size-keys "0.5@0,0.42@0.7,0@1" --size-spread 0.4 --streak 70 --twinkle 0.4
set-material --emitter sparks --additive 0 --layer 8

add-emitter --name flash --burst 2 --lifetime 150
set-particle --emitter flash --sprite spark --color-gradient "#fff4d8,#ffa040" --size-keys "17@0:ease-out,26@0.3,14@1" \
  --aspect 0.7 --opacity-keys "1@0.3,0@1" --angle-spread 180 --intensity 1.5
set-material --emitter flash --additive 0.6 {|--soft 12} --layer 9
