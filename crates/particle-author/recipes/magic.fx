# A pulsing core with orbiters, trails and lingering sparkles
# color: #8a4cff
# anchor: centre
# scale: {1.1|1.6}
init --width 100 --height 100 --duration 750 --loop

add-emitter --name aura --rate 2.667 --lifetime 1125
set-particle --emitter aura --sprite soft --color-gradient "#5a28ff" --size-keys "19@0,25@1" \
  --opacity-keys "0@0,0.3@0.5,0@1"

add-emitter --name mist --shape shell --radius 11 --outward --rate 16 --lifetime 1400 --speed 12 --speed-spread 4
set-forces --emitter mist --orbit 70
set-particle --emitter mist --sprite smoke --palette "#8a4cff,#3848ff,#c838ff" --size-keys "3@0,7.5@1" \
  --size-spread 0.3 --opacity-keys "0@0,0.3@0.4,0@1" --angle-spread 180 --rotation 50

# One ring leaves the core on each beat.
add-emitter --name pulse --rate 1.333 --lifetime 1000
set-particle --emitter pulse --sprite ring {|--plane xz} --color-gradient "#d8b8ff,#8a4cff@0.4,#4a40ff" \
  --size-keys "6@0:ease-out,23@1" --opacity-keys "0@0,0.7@0.15:ease-out,0.3@0.6,0@1" --angle-spread 180

# An orbiter fades out on its second lap just as the next fades in at the same place, so three seem to circle for ever.
add-emitter --name orbiters --shape arc --arc 0,0.01 --radius 35 {|--normal 0.7,1,-0.2} --rate 2.667 --lifetime 1500
set-forces --emitter orbiters --orbit 320 {|--orbit-axis 0.7,1,-0.2}
set-particle --emitter orbiters --sprite soft --color-gradient "#48a8ff" --intensity 2 --size-keys "1.7@0" \
  --opacity-keys "0@0:ease-in,1@0.25,1@0.75:ease-in,0@1" --trail 300 --trail-width 0.4 --glow 0.5

add-emitter --name wisps --shape arc --arc 0,0.01 --radius {23|28} {|--normal -0.6,1,0.9} --rate 2.667 --lifetime 1125
set-forces --emitter wisps --orbit -480 {|--orbit-axis -0.6,1,0.9}
set-particle --emitter wisps --sprite soft --color-gradient "#e048ff" --intensity 1.8 --size-keys "1.3@0" \
  --opacity-keys "0@0:ease-in,1@0.333,1@0.667:ease-in,0@1" --trail 290 --trail-width 0.5 --glow 0.4

# Faint threads that spiral out of the core.
add-emitter --name threads --shape ring --radius 13 --outward --rate 16 --lifetime 1000 --speed 19 --speed-spread 7
set-forces --emitter threads --orbit 200
set-particle --emitter threads --sprite soft --palette "#8a4cff,#5060ff" --size-keys "0.5@0" --size-spread 0.5 \
  --opacity-keys "0@0,0.7@0.4,0@1" --trail 450

add-emitter --name sparkles --shape sphere --radius 2 --rate 20 --lifetime 900 --lifetime-spread 350 \
  --speed 7 --speed-spread 5 --cone-angle 360
set-forces --emitter sparkles --gravity -5 --drag 0.6
set-particle --emitter sparkles --sprite spark --palette "#a8dcff,#ffffff,#d0a0ff" --size-keys "0@0,1.4@0.15,0@1" \
  --size-spread 0.6 --twinkle 0.7 --twinkle-rate 5
add-subemitter --parent orbiters --on step --emitter sparkles

# Motes that the core draws in.
add-emitter --name motes --shape shell --radius 44 --inner-radius 32 --rate 24 --lifetime 950
set-forces --emitter motes --radial -64
set-particle --emitter motes --sprite soft --palette "#8a4cff,#5a80ff,#d060ff" --intensity 2.2 \
  --size-keys "0@0,0.34@0.4,0.22@1" --size-spread 0.4 --opacity-keys "1@0.8,0@1" --streak 130

add-emitter --name orb --rate 2.667 --lifetime 750
set-particle --emitter orb --sprite ring --color-gradient "#9060ff" --intensity 1.3 --size-keys "6.3@0,6.5@1" \
  --opacity-keys "0@0,1@0.5,0@1" --angle-spread 180 --rotation 120
add-emitter --name rays --rate 8 --lifetime 750
set-particle --emitter rays --sprite spark --palette "#7a3cff,#4860ff,#b048ff" --size-keys "8@0,15@1" \
  --size-spread 0.3 --aspect 0.35 --opacity-keys "0@0,0.4@0.5,0@1" --angle-spread 180 --rotation-spread 30
add-emitter --name core --rate 1.333 --lifetime 1000
set-particle --emitter core --sprite spark --color-gradient "#e8e0ff,#b8a0ff" \
  --size-keys "5@0:ease-out,12@0.15:ease-out,5@1" --opacity-keys "0@0,1@0.12,0.7@0.75,0@1"
