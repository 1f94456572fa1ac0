# Flames that lick from within and tear away, over a glow, with embers and rolling smoke
# color: #ff7a1f
# anchor: floor
# scale: {1|1.35}
init --width 70 --height 100 --duration 500 --loop

add-emitter --name smoke --shape sphere --radius 5 --y 56 --rate 8 --lifetime 1500 --lifetime-spread 200 --speed 23 \
  --speed-spread 4 --cone-angle 26
set-forces --emitter smoke --turbulence 12,0.1 --drag 0.4 --wind 0,3
set-particle --emitter smoke --sprite billow --sprite-random --sprite-fps 12 --blend alpha \
  --color-gradient "#d85018,#80685c@0.4,#88888c" --size-keys "3.5@0,7@1" --size-spread 0.25 \
  --opacity-keys "0@0,0.45@0.35,0@1" --angle-spread 40 --rotation-spread 30
set-material --emitter smoke --cell-blend --warp 0.03,0.7 --erode-keys "0.1@0,0.8@1" --erode-softness 0.6 \
  --erode-tile 0.7,0.7 {|--lit 0.4 --soft 8}

add-emitter --name glow --y 30 --rate 10 --lifetime 400 --lifetime-spread 100
set-particle --emitter glow --sprite soft --color-gradient "#ff4a10" --size-keys "19@0,21@1" --size-spread 0.15 \
  --aspect 0.85 --opacity-keys "0@0,0.24@0.4,0@1"
set-material --emitter glow --additive 0.6 {|--soft 30} --layer 1
add-emitter --name ground-glow --y 10 --rate 8 --lifetime 400 --lifetime-spread 100
set-particle --emitter ground-glow --sprite soft --plane xz --color-gradient "#ff6418" --size-keys "19@0,20@1" \
  --size-spread 0.15 --opacity-keys "0@0,0.45@0.4,0@1"
set-material --emitter ground-glow --additive 0.6 --layer 1

# Three layers, each smaller and hotter. A rising map eats each flame from its tip, while the warp bends it.
add-emitter --name flames --shape {ellipse --radii 14,2|disc --radius 16} --y 22 --rate {26|30} --lifetime 900 \
  --lifetime-spread 160 --speed 36 --speed-spread 12 --cone-angle 10
set-forces --emitter flames --speed-keys "0.5@0,1@0.4" --wind 0,76 --radial -28 --drag 0.5
set-particle --emitter flames --sprite flame --color-gradient "#ffffff@0.4,#f0a080" \
  --size-keys "5@0:ease-out,12.5@0.36,7@1" --size-spread 0.15 --aspect 0.7 --opacity-keys "0@0,1@0.1" \
  --angle-spread 14
set-material --emitter flames --ramp "#c82408@0.15,#e0380a@0.55,#ff6c18@0.95" --warp 0.09,1.6 \
  --erode-keys "0@0,0.2@0.4,0.95@1" --erode-sweep 0,-0.25 --erode-tile 0.7,0.38 --erode-scroll 0,0.6 \
  --erode-softness 0.07 --additive 0.04 {|--soft 6} --layer 2

add-emitter --name tongues --shape {ellipse --radii 11,1.5|disc --radius 11} --y 20 --rate 24 --lifetime 780 \
  --lifetime-spread 140 --speed 31 --speed-spread 8 --cone-angle 10
set-forces --emitter tongues --speed-keys "0.5@0,1@0.4" --wind 0,70 --radial -20 --drag 0.5
set-particle --emitter tongues --sprite flame --size-keys "4@0:ease-out,10.5@0.4,7@1" --size-spread 0.15 --aspect 0.62 \
  --opacity-keys "0@0,0.9@0.12" --angle-spread 8 --color-gradient "#ffffff@0.4,#ffb890"
set-material --emitter tongues --ramp "#f85410@0.2,#ff8c20@0.65,#ffb840@0.95" --warp 0.1,2 \
  --erode-keys "0.1@0,0.3@0.4,0.95@1" --erode-sweep 0,-0.25 --erode-tile 0.6,0.36 --erode-scroll 0,0.8 \
  --erode-softness 0.1 --additive 0.12 {|--soft 6} --layer 3

add-emitter --name heart --shape {ellipse --radii 8,1|disc --radius 7} --y 20 --rate 12 --lifetime 500 --speed 14
set-particle --emitter heart --sprite flame --color-gradient "#fff4c8,#ffd070" --size-keys "4.5@0,6.4@0.4,5@1" \
  --aspect 0.75 --opacity-keys "0@0,0.8@0.3" --angle-spread 10
set-material --emitter heart --warp 0.1,2 --erode-keys "0.1@0.2,0.95@1" --erode-sweep 0,-0.3 --erode-tile 0.6,0.4 \
  --erode-scroll 0,0.8 --erode-softness 0.3 --additive 0.25 {|--soft 6} --layer 4
{|add-light --emitter heart --radius 90 --intensity 1.6 --intensity-keys "0@0,1@0.5,0@1" --color "#ff9840" \
  --flicker 0.45}

add-emitter --name embers --shape sphere --radius 13 --y 42 --rate 26 --lifetime 1150 --lifetime-spread 350 --speed 38 \
  --speed-spread 16 --cone-angle 55
set-forces --emitter embers --wind 0,38 --drag 1.2 --turbulence 85,0.1 --turbulence-drift 1
set-particle --emitter embers --sprite soft --color-gradient "#ffa838,#ff6414@0.4,#e02c08" --intensity 1.8 \
  --size-keys "0@0,0.56@0.1,0.44@0.7,0@1" --size-spread 0.45 --streak 40 --twinkle 0.5
set-material --emitter embers --additive 0 --layer 5
