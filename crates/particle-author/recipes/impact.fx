# A hit: a sharp star, spikes, a ring, sparks, chips and dust
# color: #ffa030
# anchor: centre
# scale: {1|1.45}
init --width 100 --height 100 --duration 800

add-emitter --name dust --shape shell --radius 5 --outward --burst 22 --at 60 --lifetime 600 --lifetime-spread 130 \
  --speed 95 --speed-spread 65
set-forces --emitter dust --drag 6 --wind 0,16
set-particle --emitter dust --sprite smoke --blend alpha --color-gradient "#ff9030,#989088@0.35,#a0a0a4" \
  --size-keys "2.5@0:ease-out,6.8@1" --size-spread 0.35 --opacity-keys "0@0,0.3@0.25,0.18@0.55,0@1" \
  --angle-spread 50 --rotation-spread 60

add-emitter --name glow --burst 1 --lifetime 420
set-particle --emitter glow --sprite soft --color-gradient "#ff7820,#ff3810" --size-keys "16@0:ease-out,22@1" \
  --opacity-keys "0.7@0,0.5@0.3,0@1"

add-emitter --name ring --burst 1 --at 20 --lifetime 280
set-particle --emitter ring --sprite ring --color-gradient "#fff4e0,#ffa030@0.4,#ff5018" --intensity 1.3 \
  --size-keys "5@0:bezier(0.1,0.7,0.4,1),19@1" --opacity-keys "0.8@0.3:ease-out,0@1"

# Stretched flames make the jagged burst. They shoot out, then thin to nothing.
add-emitter --name spikes --shape shell --radius 8 --outward --burst {18|22} --lifetime 200 --lifetime-spread 40 \
  --speed {190|230} --speed-spread 80
set-forces --emitter spikes --drag 11
set-particle --emitter spikes --sprite flame --color-gradient "#ffc060,#ffa030@0.3,#ff5018" --aspect 0.55 \
  --stretch 2.2 --size-keys "2.5@0:ease-out,5@0.3:ease-in,0@1" --size-spread 0.4 --opacity-keys "0.5@0,0.9@0.4"

add-emitter --name speed-lines --shape shell --radius 14 --outward --burst {14|20} --at 20 --lifetime 220 \
  --lifetime-spread 50 --speed 270 --speed-spread 90
set-forces --emitter speed-lines --drag 10
set-particle --emitter speed-lines --sprite soft --color-gradient "#fff4e0,#ffc060" --intensity 2 \
  --size-keys "0.4@0,0@1" --streak 130

add-emitter --name chips --shape sphere --radius 3 --burst 14 --lifetime 600 --lifetime-spread 160 \
  --speed 125 --speed-spread 45 --cone-angle 280
set-forces --emitter chips --drag 3.6 --gravity -210
set-particle --emitter chips --sprite square --blend alpha --color-gradient "#ffd090,#9a948e@0.4" \
  --size-keys "0.5@0,0.45@0.7,0@1" --size-spread 0.5 --aspect 0.7 --angle-spread 180 --rotation-spread 900 --tumble 700

add-emitter --name sparks --shape shell --radius 5 --outward --burst 46 --at 30 --lifetime 500 --lifetime-spread 260 \
  --speed {150|170} --speed-spread 85
set-forces --emitter sparks --drag 5.2 --gravity -130
set-particle --emitter sparks --sprite soft --color-gradient "#ffe0a0,#ffa030@0.4,#ff4a10" --intensity 2.2 \
  --size-keys "0.3@0,0.42@0.3,0.34@0.7,0@1" --size-spread 0.4 --trail 130 --trail-width 0.6

add-emitter --name star --burst 1 --lifetime 240
set-particle --emitter star --sprite spark --color-gradient "#ffffff,#ffe0a0@0.5,#ffa030" --intensity 1.3 --angle -62 \
  --aspect 0.55 --size-keys "18@0:ease-out,27@0.2:ease-out,0@1"
