# A comet on a figure of eight, with a tapering tail and stardust
# color: #28c8ff
# anchor: centre
# scale: {1|1.4}
init --width 100 --height 70 --duration 1500 --loop

# Every layer is a copy of this one, so they all follow its path. In a game, clear the paths and move the effect.
add-emitter --name haze --rate 70 --lifetime 900 --lifetime-spread 150 --speed 3 --cone-angle 360 --path-smooth \
  --path "{50,35 68,53 85,51 90,35 85,19 68,17 50,35 32,53 15,51 10,35 15,19 32,17 50,35|50,35,50 62,54,36 76,52,26 82,35,24 78,18,28 64,16,40 50,35,50 36,54,60 22,52,72 18,35,76 24,18,74 38,16,64 50,35,50}"
copy-emitter --name haze --to tail
copy-emitter --name haze --to spine
copy-emitter --name haze --to strands
copy-emitter --name haze --to stardust
copy-emitter --name haze --to head

set-forces --emitter haze --turbulence 14,0.08
set-particle --emitter haze --sprite smoke --color-gradient "#2890ff,#4048ff@0.4,#9030f0" --size-keys "2.4@0,4.6@1" --size-spread 0.3 \
  --opacity-keys "0@0,0.24@0.1,0@1" --angle-spread 180 --rotation-spread 60

# Particles that stay where they are born, so close together that they join.
edit-emitter --name tail --rate 400 --lifetime 800 --lifetime-spread 0 --speed 0
set-particle --emitter tail --sprite soft --color-gradient "#28c8ff,#2878ff@0.35,#7038ff@0.7,#c030f0" --size-keys "4@0,2.4@0.4,0.6@1" \
  --opacity-keys "0.2@0,0.3@0.6,0@1"
edit-emitter --name spine --rate 700 --lifetime 480 --lifetime-spread 0 --speed 0
set-particle --emitter spine --sprite soft --color-gradient "#e0f8ff,#28c8ff" --size-keys "1.5@0,0.35@1" --opacity-keys "0.35@0,0.4@0.5,0@1"

edit-emitter --name strands --rate 60 --lifetime 550 --speed 16 --speed-spread 9
set-forces --emitter strands --drag 2 --turbulence 90,0.1
set-particle --emitter strands --sprite soft --color-gradient "#a0ecff,#5070ff" --intensity 1.8 --size-keys "0.36@0,0@1" --trail 240 --trail-width 0.7

edit-emitter --name stardust --shape sphere --radius 3 --rate 56 --lifetime 950 --lifetime-spread 350 --speed 7 --speed-spread 6
set-forces --emitter stardust --drag 1 --gravity -9
set-particle --emitter stardust --sprite spark --palette "#ffffff,#80e0ff,#c0a0ff" --size-keys "0@0,1.2@0.12,0@1" --size-spread 0.65 --twinkle 0.7 --twinkle-rate 6

edit-emitter --name head --rate 300 --lifetime 20 --lifetime-spread 0 --speed 0
set-particle --emitter head --sprite spark --color-gradient "#c0f0ff" --size-keys "7@0,3@1" --opacity-keys "0.7@0:ease-out,0@1" --glow 0.25 --glow-size 1.3
