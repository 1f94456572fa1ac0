# Cartoon effects, with flat bands of colour and outlines
# Nothing is soft and nothing fades. --cutoff gives a hard edge, and a ramp with --ramp-steps flat bands; a dark first
# stop is the outline. Shapes pop past their size, and then shrink or open into holes. Use few, large particles, all
# with --blend alpha, and keep them white, since the ramp colours them. A trail is outlined in the same way. A flat
# sprite such as star has no shades for a ramp, so a dark child outlines it, as below: two emitters never share their
# random draws, even with one --seed. A ring that flies --outward leaves a hole.
init --defaults --width 100 --height 100 --duration 1200

add-emitter --name lines --shape ring --radius 14 --outward --even --burst 10 --lifetime 350 --speed 170
set-forces --emitter lines --drag 6
set-particle --emitter lines --sprite shard --blend alpha --size-keys "3.5u,0" --streak 90
set-material --emitter lines --ramp "#503018@0,#ffd040@0.5" --ramp-steps --cutoff 0.3

add-emitter --name puffs --shape {ring|shell} --radius 6 --outward --even --burst {9|14} --at 60 --lifetime 900 --lifetime-spread 150 --speed 70 --speed-spread 20
set-forces --emitter puffs --drag 5 --wind 0,25
set-particle --emitter puffs --sprite billow --sprite-random --sprite-fps 9 --blend alpha --size-keys "6u@0:ease-out,16u@0.25,14u@0.7,5u@1" --size-spread 0.2
set-material --emitter puffs --cell-blend --cutoff 0.1 --ramp "#302848@0,#8880b0@0.14,#c8c4e4@0.4,#ffffff@0.64" --ramp-steps --erode-map cells --erode-keys "0@0.4,1@1" --erode-tile 0.5,0.5 --erode-softness 0 --erode-edge "#302848,0.04" --layer 1

add-emitter --name stars --burst 6 --even --at 60 --lifetime 850 --speed 130 --speed-spread 20 --cone-angle 260
set-particle --emitter stars --sprite star --blend alpha --color "#ffb818" --size-keys "2u@0:ease-out,5.5u@0.2,4.5u@0.75,0@1" --angle-spread 180 --rotation 200
set-material --emitter stars --layer 3

add-emitter --name outlines --burst 1 --lifetime 850
set-particle --emitter outlines --sprite star --blend alpha --color "#703808" --size-keys "2.6u@0:ease-out,7.4u@0.2,6.2u@0.75,0@1" --rotation 200
set-material --emitter outlines --layer 2
add-subemitter --parent stars --on birth --emitter outlines --inherit-velocity 1 --inherit-angle

repeat name in stars outlines
  set-forces --emitter $name --drag 3.6 --gravity -50
end

add-emitter --name flash --burst 1 --lifetime 170
set-particle --emitter flash --sprite burst --blend alpha --size-keys "18u@0:ease-out,38u@0.5,0@1"
set-material --emitter flash --ramp "#e03c10@0,#ffb020@0.57,#ffffff@0.8" --ramp-steps --cutoff 0.4 --layer 4
