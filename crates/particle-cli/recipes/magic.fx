# A pulsing core with orbiters, trails and lingering sparkles
# color: #8a4cff
# anchor: centre
# scale: {1|1.45}
init --width 100 --height 100 --duration 750 --loop

add-emitter --name aura --rate 2.667 --lifetime 1125
set-particle --emitter aura --sprite soft --color-gradient "#6a2cff" --size-keys "19@0,25@1" --opacity-keys "0@0,0.4@0.5,0@1"

add-emitter --name mist --shape sphere --radius 9 --outward --rate 16 --lifetime 1400 --speed 11 --speed-spread 4
set-forces --emitter mist --orbit 70
set-particle --emitter mist --sprite smoke --palette "#8a4cff,#4a40ff,#c838ff" --size-keys "3@0,7.5@1" --size-spread 0.3 \
  --opacity-keys "0@0,0.22@0.3,0@1" --angle-spread 180 --rotation 50

# One ring leaves the core on each beat.
add-emitter --name pulse --rate 1.333 --lifetime 1100
set-particle --emitter pulse --sprite ring {|--plane xz} --color-gradient "#d8b8ff,#8a4cff@0.4,#4a40ff" \
  --size-keys "5@0:ease-out,23@1" --opacity-keys "0@0,0.8@0.12:ease-out,0@1" --angle-spread 180

# Two sets of orbiters, which turn opposite ways.
add-emitter --name orbiters --shape ring --radius 31 {|--normal 0.5,1,-0.3} --arc 0,1 --spin -270 {|--spin-axis 0.5,1,-0.3} --rate 2.667 --lifetime 1500
set-forces --emitter orbiters --orbit 250 {|--orbit-axis 0.5,1,-0.3}
set-particle --emitter orbiters --sprite soft --color-gradient "#58b8ff" --intensity 2 --size-keys "0@0,1.5@0.2,1.5@0.8,0@1" \
  --trail 380 --trail-width 0.45 --glow 0.5
add-emitter --name wisps --shape ring --radius 22 --inner-radius 17 {|--normal -0.7,1,0.6} --rate 4 --lifetime 1100
set-forces --emitter wisps --orbit -340 {|--orbit-axis -0.7,1,0.6}
set-particle --emitter wisps --sprite soft --color-gradient "#e050ff" --intensity 1.8 --size-keys "0@0,1.1@0.25,1.1@0.75,0@1" \
  --trail 330 --trail-width 0.45 --glow 0.4

add-emitter --name sparkles --rate 22 --lifetime 900 --lifetime-spread 350 --speed 6 --speed-spread 4 --cone-angle 360
set-forces --emitter sparkles --gravity -5 --drag 0.6
set-particle --emitter sparkles --sprite spark --palette "#a8dcff,#ffffff,#d0a0ff" --size-keys "0@0,1.1@0.15,0@1" \
  --size-spread 0.6 --twinkle 0.7 --twinkle-rate 5
add-subemitter --parent orbiters --on step --emitter sparkles

# Motes that the core draws in.
add-emitter --name motes --shape shell --radius 44 --inner-radius 32 --rate 32 --lifetime 950
set-forces --emitter motes --radial -64 --orbit 60
set-particle --emitter motes --sprite soft --palette "#8a4cff,#5a80ff,#d060ff" --intensity 2.5 \
  --size-keys "0@0,0.4@0.4,0.25@1" --size-spread 0.4 --opacity-keys "1@0.8,0@1" --streak 90

add-emitter --name orb --rate 2.667 --lifetime 750
set-particle --emitter orb --sprite ring --color-gradient "#a070ff" --intensity 1.3 --size-keys "5.4@0,5.7@1" \
  --opacity-keys "0@0,1@0.5,0@1" --angle-spread 180 --rotation 120
add-emitter --name rays --rate 8 --lifetime 750
set-particle --emitter rays --sprite spark --palette "#8a4cff,#6070ff,#c060ff" --size-keys "7@0,13@1" --size-spread 0.3 \
  --aspect 0.4 --opacity-keys "0@0,0.5@0.5,0@1" --angle-spread 180 --rotation-spread 30
add-emitter --name core --rate 1.333 --lifetime 1000
set-particle --emitter core --sprite spark --color-gradient "#f4ecff,#b890ff" --size-keys "5@0:ease-out,12@0.15:ease-out,5@1" \
  --opacity-keys "0@0,1@0.12,0.6@0.75,0@1" --glow 0.4 --glow-size 0.9
