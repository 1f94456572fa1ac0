# A standing ring of light round a dark whirlpool that draws sparks in
# color: #a048ff
# anchor: {centre|floor}
# scale: {1|1.25}
init --width 100 --height {100|88} --duration 2000 --loop

# In 3D the whirlpool is a shallow cone that points away, so a map that scrolls to its tip pours inwards.
add-emitter --name depths {|--z 42} --burst 1 --lifetime 2000
set-particle --emitter depths --color-gradient "#240850" \
  {--sprite circle --size-keys 18.5|--mesh cone --face 0,0,-1 --scale-3d 1,0.24,1 --size-keys 17}
set-material --emitter depths --additive 0 --lit 0 {|--soft 2}

add-emitter --name whirl {--rate 2|--z 43 --burst 1} --lifetime 2000
set-particle --emitter whirl --color-gradient "#8838f0" \
  {--sprite circle --size-keys "18.5@0:ease-in,2@1" --opacity-keys "0@0,0.6@0.3,0@1" --angle-spread 180 \
  --rotation 140|--mesh cone --face 0,0,-1 --scale-3d 1,0.2,1 --size-keys 17}
set-material --emitter whirl --erode-keys {0.48|0.54} --erode-softness 0.45 --erode-tile {1,1|2,3} \
  --erode-scroll {0,0|1,1.5} --warp 0.12,0.5 --additive 0.5 --layer 1

add-emitter --name heart {|--z 46} --burst 1 --lifetime 2000
set-particle --emitter heart --sprite soft --color-gradient "#e0b8ff" --size-keys "6@0:bezier,7.5@0.5:bezier,6@1"
set-material --emitter heart --additive 0.7 --layer 2
{|add-light --emitter heart --radius 100 --intensity 2 --color "#b068ff" --flicker 0.3 --flicker-rate 3}

add-emitter --name streams --shape ring --radius 33 {|--normal 0,0,1} --outward --rate 14 --lifetime 1300 --speed -23
set-forces --emitter streams --orbit 210 {|--orbit-axis 0,0,1} --orbit-spiral
set-particle --emitter streams --color-gradient "#a048ff,#f0d8ff" --size-keys "0@0,0.7@0.25,0@1" --trail 380 \
  --trail-only --trail-width-keys "0.2@0,1@0.2,0@1"
set-material --emitter streams --additive 0.4 --layer 4

add-emitter --name halo --burst 1 --lifetime 2000
set-particle --emitter halo --color-gradient "#7828e8" \
  {--sprite ring --size-keys 23|--mesh torus --face 0,0,1 --scale-3d 1,0.5,1 --size-keys 21.5}
set-material --emitter halo --erode-keys {0.25|0.58} --erode-softness 0.6 --erode-tile {2,2|3,2} \
  --erode-scroll {0,0.5|1,1} --additive 0.3 --layer 1

add-emitter --name rim --burst 1 --lifetime 2000
set-particle --emitter rim --sprite ring {|--face 0,0,1} --size-keys {21.5|20.5}
set-material --emitter rim --ramp "#6018e0@0.1,#a048ff@0.55,#f8e8ff@1" --warp 0.015,1.5 --additive 0.2 --layer 3

add-emitter --name arcs --shape ring --radius 36 --inner-radius 31 {|--normal 0,0,1} --rate 18 --lifetime 700
set-forces --emitter arcs --orbit 260 {|--orbit-axis 0,0,1}
set-particle --emitter arcs --color-gradient "#f8e8ff" --size-keys "0@0,0.6@0.3,0@1" --size-spread 0.4 --trail 220 \
  --trail-only --trail-width-keys "0.2@0,1@0.2,0@1" --trail-gradient "#ffffff,#c070ff"
set-material --emitter arcs --additive 0.4 --layer 4

add-emitter --name embers --shape {ring --radius 39|mesh --mesh torus --radii 42,42,22 --normal 0,0,1} --outward \
  --rate 40 --lifetime 900 --lifetime-spread 300 --speed 9 --speed-spread 5
set-forces --emitter embers --turbulence 40,0.08 --drag 0.8 --wind 0,8
set-particle --emitter embers --sprite soft --color-gradient "#f0d8ff,#a048ff" --intensity 1.6 \
  --size-keys "0@0,0.6@0.15,0@1" --size-spread 0.5 --twinkle 0.4
set-material --emitter embers --additive 0.2 --layer 4
