# Bold, outlined tongues in three flat colours, with flecks that tear away
# color: #ff7a1f
# anchor: floor
# scale: {1|1.45}
init --width 70 --height 100 --duration 500 --loop

# Each fleck starts two tongues that move alike, and the larger one, behind, is the outline of the other.
add-emitter --name flecks --shape {edge --size-x 26|ring --radius 13} --y 14 --rate {14|16} --lifetime 1150 \
  --lifetime-spread 150 --speed 100 --speed-spread 15 --cone-angle 34
set-forces --emitter flecks --drag 1.05 --turbulence 60,0.05 --turbulence-drift 2
set-particle --emitter flecks --sprite droplet --blend alpha --color-gradient "#ff7a1f" \
  --size-keys "0@0.35,1.5@0.55,0@1" --size-spread 0.7 --stretch 1.5 --aspect 0.8
set-material --emitter flecks --cutoff 0.3 --ramp "#ffffff" --warp 0.05,2

# A tongue is a droplet bent along a trail. A still droplet of the same colour rounds off the foot of the fire.
add-emitter --name outline --burst 1 --lifetime 800 --speed 74
set-forces --emitter outline --drag 1.7 --turbulence 120,0.075 --turbulence-drift 2
set-particle --emitter outline --blend alpha --color-gradient "#701008" --size-keys "3@0,9.2@0.3,7.4@0.6,2@0.9,0@0.97" \
  --trail 440 --trail-only --trail-sprite droplet --trail-width-keys 1 --trail-opacity-keys 1
set-material --emitter outline --cutoff 0.3 --ramp "#ffffff" --layer 1
add-subemitter --parent flecks --on birth --emitter outline --inherit-velocity 0.55
add-emitter --name base-outline --y 28 --rate 4 --lifetime 600
set-particle --emitter base-outline --sprite droplet --blend alpha --color-gradient "#701008" \
  --size-keys "0@0,11.2@0.2,11.7@0.5,11.2@0.8,0@1" --aspect 1.72
set-material --emitter base-outline --cutoff 0.3 --ramp "#ffffff" --layer 1

add-emitter --name flames --burst 1 --lifetime 780 --speed 70
set-forces --emitter flames --drag 1.7 --turbulence 120,0.075 --turbulence-drift 2
set-particle --emitter flames --blend alpha --color-gradient "#e8400c" --size-keys "2@0,8.1@0.31,6.2@0.615,0@1" \
  --trail 420 --trail-only --trail-sprite droplet --trail-width-keys 1 --trail-opacity-keys 1
set-material --emitter flames --cutoff 0.3 --ramp "#ffffff" --layer 2
add-subemitter --parent flecks --on birth --emitter flames --inherit-velocity 0.55
add-emitter --name base --y 27.8 --rate 4 --lifetime 600
set-particle --emitter base --sprite droplet --blend alpha --color-gradient "#e8400c" \
  --size-keys "0@0,10.45@0.2,10.95@0.5,10.45@0.8,0@1" --aspect 1.74
set-material --emitter base --cutoff 0.3 --ramp "#ffffff" --layer 2

add-emitter --name tongues --shape {edge --size-x 17|disc --radius 9} --y 13 --rate 12 --lifetime 680 --speed 104 \
  --cone-angle 14
set-forces --emitter tongues --drag 1.9 --turbulence 110,0.075 --turbulence-drift 2
set-particle --emitter tongues --blend alpha --color-gradient "#ff9a20" --size-keys "3@0,7@0.4,4.6@0.7,0@1" \
  --trail 420 --trail-only --trail-sprite droplet --trail-width-keys 1 --trail-opacity-keys 1
set-material --emitter tongues --cutoff 0.3 --ramp "#ffffff" --layer 3
add-emitter --name hearth --y 23.5 --rate 6 --lifetime 400
set-particle --emitter hearth --sprite droplet --blend alpha --color-gradient "#ff9a20" \
  --size-keys "0@0,7.2@0.2,7.7@0.5,7.2@0.8,0@1" --aspect 1.8
set-material --emitter hearth --cutoff 0.3 --ramp "#ffffff" --layer 3

add-emitter --name heart --shape {edge --size-x 8|disc --radius 4} --y 11 --rate 12 --lifetime 460 --speed 84 \
  --cone-angle 16
set-forces --emitter heart --drag 2 --turbulence 90,0.075 --turbulence-drift 2
set-particle --emitter heart --blend alpha --color-gradient "#fff0a0" --size-keys "2@0,5.4@0.55,0@1" --trail 400 \
  --trail-only --trail-sprite droplet --trail-width-keys 1 --trail-opacity-keys 1
set-material --emitter heart --cutoff 0.3 --ramp "#ffffff" --layer 4
