# A comet on a figure of eight, with a tapering tail and stardust
# color: #2070ff
# anchor: centre
# scale: {1|1.38}
init --width 100 --height 70 --duration 1500 --loop

# Every layer is a copy of this one, so they all follow its path. In a game, clear the paths and move the effect.
add-emitter --name haze --rate 80 --lifetime 900 --lifetime-spread 150 --speed 4 --cone-angle 360 --path-smooth \
  --path "{50,35 65,50 77,56 85,50 88,35 85,20 77,14 65,20 50,35 35,50 23,56 15,50 12,35 15,20 23,14 35,20 50,35|59,43,59 70,59,47 78,65,35 81,55,26 80,35,20 74,15,19 65,5,22 53,11,30 41,27,41 30,45,53 22,53,65 19,49,74 20,35,80 26,21,81 35,17,78 47,25,70 59,43,59}"
copy-emitter --name haze --to tail
copy-emitter --name haze --to spine
copy-emitter --name haze --to strands
copy-emitter --name haze --to stardust
copy-emitter --name haze --to head

set-forces --emitter haze --turbulence 14,0.08
set-particle --emitter haze --sprite smoke --color-gradient "#1870ff,#3838ff@0.4,#9028f0" --size-keys "3@0,5.2@1" \
  --size-spread 0.3 --opacity-keys "0@0,0.3@0.12,0.18@0.6,0@1" --angle-spread 180 --rotation-spread 60

# Particles that stay where they are born, so close together that they join.
edit-emitter --name tail --rate 400 --lifetime 880 --lifetime-spread 0 --speed 0
set-particle --emitter tail --sprite soft --color-gradient "#28c8ff,#2070ff@0.3,#6838ff@0.65,#d030f0" \
  --size-keys "3.8@0,2.2@0.4,0.7@1" --opacity-keys "0.13@0,0.2@0.35,0.36@0.7,0@1"
edit-emitter --name spine --rate 800 --lifetime 520 --lifetime-spread 0 --speed 0
set-particle --emitter spine --sprite soft --color-gradient "#e0f8ff,#60c0ff" --size-keys "1.3@0,0.4@1" \
  --opacity-keys "0.25@0,0.3@0.5,0@1"

# Sparks that peel away from the head.
edit-emitter --name strands --rate 70 --lifetime 520 --speed 30 --speed-spread 16
set-forces --emitter strands --drag 3.4 --turbulence 60,0.14
set-particle --emitter strands --sprite soft --color-gradient "#80e0ff,#6060ff" --intensity 1.8 \
  --size-keys "0.45@0,0.3@0.6,0@1" --size-spread 0.4 --streak 50

edit-emitter --name stardust --shape sphere --radius 5 --rate 64 --lifetime 1000 --lifetime-spread 350 \
  --speed 9 --speed-spread 7
set-forces --emitter stardust --drag 1.2 --gravity -9
set-particle --emitter stardust --sprite spark --palette "#ffffff,#80e0ff,#c0a0ff" \
  --size-keys "0@0,1.5@0.15,1@0.6,0@1" \
  --size-spread 0.65 --twinkle 0.7 --twinkle-rate 6

edit-emitter --name head --rate 400 --lifetime 30 --lifetime-spread 0 --speed 0
set-particle --emitter head --sprite spark --color-gradient "#90dcff" --size-keys "7@0,4@0.4" \
  --opacity-keys "0.7@0,0@0.4" --glow 0.2 --glow-size 1.3
