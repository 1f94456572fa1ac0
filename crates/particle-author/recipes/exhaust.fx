# A rocket's jet, pointing down, with shock diamonds, sparks and smoke
# color: #3c8cff
# anchor: centre
# aim: 0,-1
# scale: {1|1.62}
init --width 60 --height {100|112} --duration 500 --loop

# The nozzle is at y = 90.
add-emitter --name smoke --shape sphere --radius 5 --y 46 --rate 36 --lifetime 800 --lifetime-spread 120 \
  --dir-y -1 --cone-angle {64|76} --speed 74 --speed-spread 14
set-forces --emitter smoke --drag 2.2 --turbulence 50,0.1
set-particle --emitter smoke --sprite smoke --blend alpha --color-gradient "#3860f0,#7080c0@0.4,#909098" \
  --size-keys "3@0,7.4@1" --size-spread 0.3 --opacity-keys "0@0.1,0.42@0.45,0@1" --angle-spread 60 --rotation-spread 90

add-emitter --name glow --y 66 --rate 20 --lifetime 200
set-particle --emitter glow --sprite soft --color-gradient "#2050ff" --size-keys "18@0" --size-spread 0.1 --aspect 0.8 \
  --opacity-keys "0@0,0.24@0.5,0@1"

# A stretched flame points the way that it moves.
add-emitter --name plume --shape cone --radius 4 --y 81.5 --rate 90 --lifetime 340 --lifetime-spread 80 \
  --dir-y -1 --cone-angle 16 --speed 150 --speed-spread 25
set-forces --emitter plume --drag 0.6 --turbulence 70,0.12 --turbulence-drift 4
set-particle --emitter plume --sprite flame --color-gradient "#2870ff,#1848ff@0.45,#6028f0" --stretch 1.6 \
  --size-keys "3.6@0:ease-out,7.4@0.38,3.4@1" --size-spread 0.2 --opacity-keys "0@0,{0.18|0.13}@0.06,{0.23|0.18}@0.6,0@1"

add-emitter --name throat --shape cone --radius 2 --y 86 --rate 90 --lifetime 110 --lifetime-spread 25 \
  --dir-y -1 --cone-angle 3 --speed 90
set-particle --emitter throat --sprite flame --color-gradient "#a0dcff,#3c8cff" --stretch 1.3 --aspect 1.3 \
  --size-keys "3.6@0,2.4@1" --opacity-keys "0@0,{0.4|0.3}@0.15,0@1"

# Standing shocks: each particle of the stream flares at the same four places.
add-emitter --name diamonds --y 77 --rate 240 --lifetime 300 --dir-y -1 --speed 150
set-particle --emitter diamonds --sprite spark --color-gradient "#e0f4ff,#90c8ff" --aspect 0.8 --size-keys "5.6@0,3@1" \
  --size-spread 0.12 \
  --opacity-keys "0@0.08,0.5@0.12,0@0.16,0@0.35,0.5@0.39,0@0.43,0@0.6,0.5@0.64,0@0.68,0@0.83,0.4@0.87,0@0.91"

add-emitter --name nozzle --y 89 --rate 20 --lifetime 150
set-particle --emitter nozzle --sprite ring --plane xz --color-gradient "#80c4ff" --size-keys "3.7@0,3.9@1" \
  --opacity-keys "0@0,0.8@0.5,0@1" --glow 0.35 --glow-size 2.6

add-emitter --name sparks --shape cone --radius 5 --y 84 --rate 50 --lifetime 480 --lifetime-spread 160 \
  --dir-y -1 --cone-angle 40 --speed 150 --speed-spread 45
set-forces --emitter sparks --drag 1.3 --turbulence 120,0.1
set-particle --emitter sparks --sprite soft --color-gradient "#b0e0ff,#3c8cff" --intensity 2 \
  --size-keys "0.26@0,0.24@0.7,0@1" --size-spread 0.4 --streak 36
