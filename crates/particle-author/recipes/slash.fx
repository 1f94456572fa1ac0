# A sword's arc with a bright edge, whose tail tears into streaks, and a few sparks
# color: #38a8ff
# anchor: centre
# aim: 1,0
# scale: {1|1.4}
init --width 100 --height 100 --duration 600

# A spinning sliver of arc is the blade. It drops particles as it goes, and --strip joins them into one band.
add-emitter --name glow --x 48 --shape arc --arc 230,230.01 --radius 33 --spin 1500 --rate 150 --stop 170 --lifetime 380
set-particle --emitter glow --strip --sprite ribbon {|--plane xz} --color-gradient "#2050f0" --size-keys "7@0" \
  --opacity-keys "0.6@0.2,0@1" --trail-opacity-keys "0@0,1@0.3,0@1"
set-material --emitter glow --additive 0.3

# Half a ribbon is clear on the inside and brightest at the outside. Each part erodes as its own particle ages.
add-emitter --name wake --x 48 --shape arc --arc 230,230.01 --radius 25 --spin 1500 --rate 150 --stop 170 --lifetime 420
set-particle --emitter wake --strip --sprite ribbon {|--plane xz} --blend alpha --size-keys "5.5@0" \
  --color-gradient "#ffffff@0.2,#60a0ff@0.8" --trail-opacity-keys "0@0:ease-in-out,1@0.24,1@0.7,0@1"
set-material --emitter wake --tile 0.5,1 --cutoff 0.04 --ramp "#1428a8@0.1,#1c64f0@0.45,#38a8ff@0.8,#90e4ff@1" \
  --erode-map streaks --erode-keys "0.15@0,0.42@0.25,0.95@1" --erode-tile 1.3,0.9 --erode-sweep 0.25,0.15 \
  --erode-softness 0.06 --layer 1

add-emitter --name edge --x 48 --shape arc --arc 230,230.01 --radius 36 --spin 1500 --rate 150 --stop 170 --lifetime 300
set-particle --emitter edge --strip --sprite ribbon {|--plane xz} --blend alpha --size-keys "2.4@0:ease-in,0@1" \
  --trail-width-keys "0@0:ease-out,1@0.3:ease-in,0@1"
set-material --emitter edge --ramp "#1c64f0@0.3,#38a8ff@0.55,#ffffff@0.72" --cutoff 0.2 --layer 3

# Their direction spins with the blade, so sparks fly off at a tangent.
add-emitter --name sparks --x 48 --shape arc --arc 220,230 --radius 38 --inner-radius 34 --spin 1500 --rate 90 \
  --start 40 --stop 170 --lifetime 320 --lifetime-spread 100 --speed 95 --speed-spread 45 --dir-x 0.4 \
  {--dir-y -0.9|--dir-z 0.9} --cone-angle 30
set-forces --emitter sparks --drag 7
set-particle --emitter sparks --sprite shard --blend alpha --color-gradient "#e0f8ff,#38a8ff@0.5,#1c64f0" \
  --intensity 1.2 --size-keys "0.7@0,0.6@0.6,0@1" --size-spread 0.4 --stretch 2 --streak 70
set-material --emitter sparks --layer 2
