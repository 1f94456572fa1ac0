# Smoke, steam, dust, gas and fog
# Smoke covers, so it needs --blend alpha. Use 10 to 60 large puffs that grow two to four times, slow down, fade in
# quickly and fade out slowly. billow rolls and is lit from above, so keep it nearly upright; its ramp runs from its
# shadow to its light, and is where a colour goes. Soft erosion frays it. For mist, use only the veil, with --aspect 2.
# For one puff, give the same layers --burst 12 --shape sphere --outward --speed 60, and --drag 4. For curls, hang the
# puffs on a few unseen particles with --orbit and --orbit-spiral, by step links; see guide trails.
init --defaults --width 100 --height 100 --duration 2000 --loop

add-emitter --name veil --shape sphere --radius 3 --x 42 --y 12 --rate 5 --lifetime 2800 --speed 26 --cone-angle 30
set-forces --emitter veil --drag 0.4 --wind 4,5
set-particle --emitter veil --sprite smoke --blend alpha --color "#85858c" --size-keys "6u,24u" --opacity-keys "0@0,0.35@0.3,0@1" --angle-spread 180 --rotation-spread 20

add-emitter --name billows --shape sphere --radius 3 --x 42 --y 10 --rate 12 --lifetime 2600 --lifetime-spread 300 --speed 32 --speed-spread 5 --cone-angle 28
set-forces --emitter billows --drag 0.55 --wind 5,10 --turbulence 9,0.1
set-particle --emitter billows --sprite billow --sprite-random --sprite-fps 10 --blend alpha --size-keys "5u@0,11u@0.3,19u@1" --size-spread 0.25 --opacity-keys "0@0,1@0.06,0.85@0.6,0@1" --angle-spread 25
set-material --emitter billows --cell-blend --ramp "#44444e@0,#84848c@0.42,#f0f0f0@0.92" --erode-keys "0@0.25,0.8@1" --erode-softness 0.6 --erode-tile 0.8,0.8 --layer 1

add-emitter --name ash --shape sphere --radius 5 --x 42 --y 14 --rate 10 --lifetime 1900 --speed 30 --speed-spread 10 --cone-angle 50
set-forces --emitter ash --drag 0.5 --wind 6,6 --sway 2,1
set-particle --emitter ash --sprite square --blend alpha --color "#35353b" --size-keys "0@0,0.6u@0.1,0.6u@0.8,0@1" --size-spread 0.4 --angle-spread 180 --tumble 400
set-material --emitter ash --layer 2
