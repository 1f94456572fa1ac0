# Flames, torches, braziers and burning things
# Fire is a few large, overlapping flames, and not many dots. A ramp colours each from its rim to its core, erosion eats
# it from the tip, and a warp makes it lick. Stack two or three layers, each smaller and hotter, and keep them nearly
# opaque, or they add up to white. Wind lifts them, and a pull inwards tapers the fire. For another hue, change the
# ramps.
init --defaults --width 100 --height 100 --duration 2000 --loop

add-emitter --name glow --y 32 --rate 8 --lifetime 500
set-particle --emitter glow --sprite soft --color "#ff4a10" --size-keys 34u --opacity-keys "0,0.22,0"

add-emitter --name flames --shape {ellipse --radii 11,2|disc --radius 11} --y 22 --rate 26 --lifetime 900 --lifetime-spread 150 --speed 22 --speed-spread 8
set-forces --emitter flames --wind 0,70 --radial -22 --drag 0.5
set-particle --emitter flames --sprite flame --size-keys "9u@0:ease-out,21u@0.35,12u@1" --aspect 0.7 --opacity-keys "0@0,1@0.1" --angle-spread 12
set-material --emitter flames --ramp "#c82408@0.15,#e0380a@0.55,#ff6c18@0.95" --warp 0.09,1.6 --erode-keys "0@0,0.2@0.4,1@1" --erode-sweep 0,-0.25 --erode-tile 0.7,0.4 --additive 0.05 --layer 1

add-emitter --name heart --shape {ellipse --radii 7,1|disc --radius 7} --y 20 --rate 22 --lifetime 650 --speed 20 --speed-spread 6
set-forces --emitter heart --wind 0,55 --radial -16
set-particle --emitter heart --sprite flame --size-keys "7u@0:ease-out,15u@0.4,9u@1" --aspect 0.62 --opacity-keys "0@0,0.9@0.15"
set-material --emitter heart --ramp "#ff7818@0.2,#ffb840@0.65,#fff0b0@0.95" --warp 0.1,2 --erode-keys "0.1@0,0.3@0.4,1@1" --erode-sweep 0,-0.25 --erode-tile 0.6,0.4 --additive 0.15 --layer 2

add-emitter --name embers --shape sphere --radius 10 --y 38 --rate 20 --lifetime 1100 --lifetime-spread 300 --speed 32 --speed-spread 14 --cone-angle 50
set-forces --emitter embers --wind 0,35 --drag 1.2 --turbulence 70,0.1
set-particle --emitter embers --sprite soft --color-gradient "#ffb040,#ff6414,#d02808" --intensity 1.5 --size-keys "0@0,1.1u@0.1,0.8u@0.7,0@1" --size-spread 0.4 --streak 40
set-material --emitter embers --additive 0.1 --layer 3
