# Spells, auras, charges, pickups and teleports
# Magic is orderly motion in one saturated hue, with a pale core. It tells a story: gather, release, linger. A ring of
# --even particles under --orbit makes a circle; --radial draws motes in, over sqrt(2 x radius / pull) seconds; and
# trails show the way that they go. A ramp gives a glow a white heart and a coloured rim that survives daylight.
init --defaults --width 100 --height 100 --duration 2000
let deep "#6a28f0"
let pale "#c8a8ff"
let release 800

add-emitter --name aura --burst 1 --lifetime 1600
set-particle --emitter aura --sprite soft --color $deep --size-keys "15u@0,25u@0.48,44u@0.56,36u@1" --opacity-keys "0@0,0.6@0.5,0@1"
set-material --emitter aura --additive 0.3

add-emitter --name glyphs --shape ring --radius 28 --even --burst 12 --lifetime 1300
set-forces --emitter glyphs --orbit 70
set-particle --emitter glyphs --sprite runes --blend alpha --color "#b088ff" --glow 0.15 --size-keys "0@0:ease-out,5u@0.2,5u@0.7,0@1"
set-material --emitter glyphs --layer 1

add-emitter --name motes --shape shell --radius 42 --even --rate 70 --stop 350 --lifetime 450
set-forces --emitter motes --radial -400 --orbit 120 --orbit-spiral
set-particle --emitter motes --sprite soft --palette "$deep,#30b0ff" --size-keys "0@0,1.4u@0.4,0.8u@0.9,0@1" --trail 140
set-material --emitter motes --additive 0.2 --layer 1

add-emitter --name core --burst 1 --lifetime 1100
set-particle --emitter core --sprite spark --rotation 60 --size-keys "0@0,16u@0.66,9u@0.72:ease-out,42u@0.78,0@1"
set-material --emitter core --ramp "$deep@0.1,$pale@0.5,#ffffff@0.8" --additive 0.2 --layer 3

repeat i in 0..1
  add-emitter --name ring$i --burst 1 --at $(release + 130 * i) --lifetime 550
  set-particle --emitter ring$i --sprite ring{| --plane xz} --color-gradient "$pale,$deep" --size-keys "4u@0:ease-out,$(46 - 12 * i)u@1" --opacity-keys "1@0.4,0@1"
  set-material --emitter ring$i --additive 0.2 --layer 2
end

add-emitter --name glints --burst 40 --at $release --lifetime 850 --lifetime-spread 300 --speed 100 --speed-spread 60 --cone-angle 360
set-forces --emitter glints --drag 4.5 --wind 0,20
set-particle --emitter glints --sprite spark --palette "#a070ff,#50c0ff" --size-keys "4.5u@0,3.5u@0.6,0@1" --size-spread 0.5 --twinkle 0.5
set-material --emitter glints --additive 0.2 --layer 2
