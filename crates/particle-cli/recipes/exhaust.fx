# A rocket's jet, pointing down, with shock diamonds, sparks and smoke
# color: #3c8cff
# anchor: centre
# scale: {1|1.45}
init --width 56 --height 100 --duration 500 --loop

add-emitter --name smoke --y 44 --shape sphere --radius 4 --rate 30 --lifetime 800 --lifetime-spread 120 --dir-y -1 --cone-angle 34 --speed 78 --speed-spread 14
set-forces --emitter smoke --drag 2 --turbulence 50,0.07
set-particle --emitter smoke --sprite smoke --blend alpha --color-gradient "#3858c0,#5c647c@0.4,#707074" --size-keys "2.6@0,6.5@1" \
  --size-spread 0.3 --opacity-keys "0@0,0.36@0.35,0@1" --angle-spread 180 --rotation-spread 90

add-emitter --name glow --y 66 --rate 20 --lifetime 200
set-particle --emitter glow --sprite soft --color-gradient "#2858ff" --size-keys "18@0" --size-spread 0.1 --aspect 0.65 --opacity-keys "0@0,0.26@0.5,0@1"

# A stretched flame points the way that it moves.
add-emitter --name plume --y 80 --shape cone --radius 2.5 --rate 100 --lifetime 360 --lifetime-spread 80 --dir-y -1 --cone-angle 7 --speed 150 --speed-spread 25
set-forces --emitter plume --drag 0.6 --turbulence 130,0.08 --turbulence-drift 4
set-particle --emitter plume --sprite flame --color-gradient "#3c8cff,#2860ff@0.45,#6a34f0" --stretch 1.8 \
  --size-keys "3@0:ease-out,5@0.3,2.6@1" --size-spread 0.2 --opacity-keys "0@0,0.3@0.08,0.28@0.55,0@1"

add-emitter --name core --y 83 --rate 80 --lifetime 170 --lifetime-spread 30 --dir-y -1 --cone-angle 3 --speed 130
set-particle --emitter core --sprite flame --color-gradient "#b0e4ff,#50b0ff" --stretch 2 --size-keys "2.6@0,2.6@0.3,1@1" \
  --opacity-keys "0@0,0.3@0.1,0@1"

# Standing shocks: each particle in the stream flares at the same four places.
add-emitter --name diamonds --y 78 --rate 120 --lifetime 300 --dir-y -1 --speed 150
set-particle --emitter diamonds --sprite spark --color-gradient "#e0f4ff,#80c0ff" --aspect 0.75 --size-keys "4.6@0,2.6@1" \
  --opacity-keys "0@0.04,0.8@0.12,0@0.2,0@0.3,0.8@0.38,0@0.46,0@0.55,0.7@0.63,0@0.71,0@0.79,0.5@0.87,0@0.95"

add-emitter --name nozzle --y 89 --rate 20 --lifetime 150
set-particle --emitter nozzle --sprite ring --plane xz --color-gradient "#90d0ff" --size-keys "3.3@0,3.5@1" --opacity-keys "0@0,0.9@0.5,0@1" \
  --glow 0.4 --glow-size 2.6

add-emitter --name sparks --y 84 --shape cone --radius 4 --rate 44 --lifetime 480 --lifetime-spread 160 --dir-y -1 --cone-angle 26 --speed 150 --speed-spread 45
set-forces --emitter sparks --drag 1.3 --turbulence 120,0.08
set-particle --emitter sparks --sprite soft --color-gradient "#d0f0ff,#3c8cff" --intensity 2 --size-keys "0.28@0,0.24@0.7,0@1" --size-spread 0.4 --streak 36
