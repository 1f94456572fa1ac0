# Water, blood, slime and lava: jets, falls, drops and foam
# Liquid covers, so use --blend alpha and gravity, with no drag. Its body is many --streak'ed drops that overlap, in a
# deep colour; a few pale ones on top are its shine. Let a --kill collider end the fall, and link what splashes to it.
# smoke and billow are grey, so a ramp from a tint to white makes them mist and foam. For lumps of slime, mud or lava,
# use billow with --streak 30, --cutoff 0.3 and a ramp; a --color-gradient darkens that as it cools.
init --defaults --width 100 --height 100 --duration 2000 --loop
let launch 24

add-emitter --name pool --y 14 --rate 2 --lifetime 1000
set-particle --emitter pool --sprite soft --plane xz --blend alpha --color "#1868c8" --size-keys 46u --opacity-keys "0,1,0"

add-emitter --name body --shape sphere --radius 3 --x 28 --y 84 --even --rate 130 --lifetime 1200 --dir-x 1 --dir-y 0 --speed $launch --speed-spread 3
set-particle --emitter body --sprite circle --blend alpha --palette "#1c78d8,#2890e8" --size-keys "0@0,3u@0.05,2.4u@1" --opacity-keys 0.8 --streak 60
set-material --emitter body --layer 1

add-emitter --name shine --shape sphere --radius 3.5 --x 28 --y 84 --rate 45 --lifetime 1200 --dir-x 1 --dir-y 0 --speed $launch --speed-spread 4
set-particle --emitter shine --sprite soft --blend alpha --color "#e0f4ff" --size-keys "0@0,1.1u@0.1" --size-spread 0.5 --streak 90
set-material --emitter shine --layer 2

add-emitter --name drops --burst 2 --lifetime 520 --lifetime-spread 120 --speed 55 --speed-spread 20 --cone-angle 110
set-particle --emitter drops --sprite circle --blend alpha --color "#78c8ff" --size-keys "0.8u@0.6,0@1" --size-spread 0.5 --streak 25
set-material --emitter drops --layer 4
add-subemitter --parent shine --on collision --emitter drops

repeat name in body shine drops
  set-forces --emitter $name --gravity -170
end
add-collider --emitter body --shape plane --y 16 --kill
add-collider --emitter shine --shape plane --y 16 --kill

add-emitter --name ripples --y 14 --burst 1 --interval 400 --lifetime 1300
set-particle --emitter ripples --sprite ring --ring-thickness 0.05 --plane xz --blend alpha --color "#90d0ff" --size-keys "8u@0:ease-out,38u@1" --opacity-keys "0@0,0.8@0.15,0@1"

add-emitter --name foam --shape {edge --size-x 14|disc --radius 7} --y 16 --rate 30 --lifetime 550 --speed 12 --cone-angle 160
set-particle --emitter foam --sprite billow --sprite-random --blend alpha --size-keys "2u@0:ease-out,6u@0.4,0@1" --size-spread 0.3
set-material --emitter foam --ramp "#70b8f0@0.1,#ffffff@0.7" --layer 3
