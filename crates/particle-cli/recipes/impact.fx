# A hit: a sharp star, speed lines, a ring, sparks, chips and dust
# color: #ffa030
# anchor: centre
# scale: {1|1.45}
init --width 100 --height 100 --duration 900

add-emitter --name dust --shape shell --radius 6 --outward --burst 16 --at 30 --lifetime 700 --lifetime-spread 160 --speed 95 --speed-spread 50
set-forces --emitter dust --drag 6 --wind 0,12
set-particle --emitter dust --sprite smoke --blend alpha --color-gradient "#d89858,#88827e@0.25,#808084" \
  --size-keys "2.5@0:ease-out,6.5@1" --size-spread 0.3 --opacity-keys "0@0,0.4@0.1:ease-out,0@1" --angle-spread 180 --rotation-spread 60

add-emitter --name glow --burst 1 --lifetime 380
set-particle --emitter glow --sprite soft --color-gradient "#ffa030,#ff4010" --size-keys "16@0:ease-out,22@1" --opacity-keys "0.9@0:ease-out,0@1"

add-emitter --name ring --burst 1 --lifetime 320
set-particle --emitter ring --sprite ring --color-gradient "#fff4e0,#ffa030@0.4,#ff5018" \
  --size-keys "3@0:bezier(0.1,0.7,0.4,1),18@1" --opacity-keys "1@0.3:ease-out,0@1"
add-emitter --name slash --burst 1 --at 30 --lifetime 340
set-particle --emitter slash --sprite ring --aspect 0.28 --angle -62 --color-gradient "#fff4e0,#ffa030@0.5,#ff5018" \
  --size-keys "6@0:bezier(0.1,0.7,0.4,1),25@1" --opacity-keys "1@0.3:ease-out,0@1"

# Spikes shoot out, then thin to nothing.
add-emitter --name spikes --shape shell --radius 7 --outward --burst {13|20} --lifetime 210 --lifetime-spread 50 --speed 240 --speed-spread 110
set-forces --emitter spikes --drag 11
set-particle --emitter spikes --sprite spark --color-gradient "#ffe0a0,#ffa030@0.4,#ff5018" --intensity 1.8 --aspect 0.6 --stretch 3.2 \
  --size-keys "2@0:ease-out,3.2@0.25,0@1" --size-spread 0.35

add-emitter --name chips --shape sphere --radius 3 --burst 14 --lifetime 640 --lifetime-spread 160 --speed 110 --speed-spread 45 --cone-angle 280
set-forces --emitter chips --drag 3.2 --gravity -190
set-particle --emitter chips --sprite square --blend alpha --color-gradient "#ffd090,#9a948e@0.4" --size-keys "0.55@0,0.5@0.7,0@1" \
  --size-spread 0.5 --aspect 0.7 --angle-spread 180 --rotation-spread 900 --tumble 700

add-emitter --name sparks --burst 60 --lifetime 520 --lifetime-spread 300 --speed 170 --speed-spread 90 --cone-angle 360
set-forces --emitter sparks --drag 5.2 --gravity -120
set-particle --emitter sparks --sprite soft --color-gradient "#fff0c0,#ffa030@0.4,#ff4a10" --intensity 2.2 \
  --size-keys "0.5@0,0.36@0.6,0@1" --size-spread 0.4 --trail 90 --trail-width 0.6

add-emitter --name star --burst 1 --lifetime 220
set-particle --emitter star --sprite spark --color-gradient "#ffffff,#ffd080@0.5,#ffa030" --intensity 1.4 --angle 28 \
  --size-keys "14@0:ease-out,24@0.2:ease-out,0@1"
copy-emitter --name star --to star-cross
set-particle --emitter star-cross --angle 73 --size-keys "8@0:ease-out,13@0.2:ease-out,0@1"
