# A bubble of force with a bright rim, a flowing web, circling bands and sparks
# color: #30b0ff
# anchor: centre
# scale: {1|1.22}
init --width 100 --height 100 --duration 2000 --loop

# One particle that lasts the whole cycle never goes out. The fresnel clears its middle and brightens its rim.
add-emitter --name bubble --burst 1 --lifetime 2000
set-particle --emitter bubble {--sprite circle|--mesh sphere} --color-gradient "#1070f0" --size-keys {21.5|20}
set-material --emitter bubble --fresnel {1.4|2} --additive 0.25 {|--soft 3}
{|add-light --emitter bubble --radius 95 --intensity 1.2 --flicker 0.25 --flicker-rate 2}

# Eroding the cells leaves only their walls.
add-emitter --name web --burst 1 --lifetime 2000
set-particle --emitter web {--sprite circle|--mesh sphere} --color-gradient "#30b0ff" --size-keys {21|19.7} \
  --opacity-keys 0.8
set-material --emitter web --erode-map cells --erode-keys "0.78@0:bezier,0.68@0.5:bezier,0.78@1" --erode-softness 0.3 \
  --erode-tile {1.5,1.5|3,1.5} --erode-scroll {0,0.5|0.5,0.5} --fresnel 0.9 --additive 0.4 {|--soft 3}

add-emitter --name pulses --rate 1 --lifetime 1400
set-particle --emitter pulses {--sprite circle|--mesh sphere} --color-gradient "#50c0ff" \
  --size-keys "{8|7}@0:ease-out,{21.5|20}@1" --opacity-keys "0@0,{0.45|0.25}@0.5,0@1"
set-material --emitter pulses --fresnel 4 --additive 0.5

add-emitter --name bands --shape ring --radius 42.5 {|--normal 0.35,1,0.1} --burst 2 --even --interval 1000 \
  --lifetime 1500
set-forces --emitter bands --orbit 200 {|--orbit-axis 0.35,1,0.1}
set-particle --emitter bands --color-gradient "#e0f8ff" --size-keys "0@0,0.7@0.25,0.7@0.7,0@1" --trail 520 \
  --trail-only --trail-width-keys "0.3@0,1@0.1,0@1" --trail-opacity-keys 1 --trail-gradient "#ffffff,#40b8ff"
set-material --emitter bands --additive 0.3 --layer 1

add-emitter --name sparks --shape {ring|shell} --radius 40 --outward --rate 16 --lifetime 800 --lifetime-spread 200 \
  --speed 5
set-particle --emitter sparks --sprite spark --color-gradient "#e0f8ff,#40b8ff" --size-keys "0@0,2@0.3,0@1" \
  --size-spread 0.4
set-material --emitter sparks --additive 0.4 --layer 1
