# A sword's arc with a bright edge, whose tail tears into streaks, and a few sparks
# color: #38a8ff
# anchor: centre
# aim: 1,0
# scale: {1|1.4}
init --width 100 --height 100 --duration 600

# One point of a spinning arc is the sword. It drops particles as it goes, and --strip joins them into one band.
add-emitter --name glow --x 48 --shape arc --arc 130,130 --radius 33 --spin -1500 --rate 150 --stop 170 --lifetime 380
set-particle --emitter glow --strip --sprite ribbon {|--plane xz} --color-gradient "#2050f0" --size-keys "7@0" \
  --opacity-keys "0.6@0.2,0@1" --trail-opacity-keys "0@0,1@0.3,0@1"
set-material --emitter glow --additive 0.3

# The blade sprite has its cutting edge on the left, which is the outside of a clockwise swing. Each part of the band
# erodes as its own particle ages, so the tail tears first.
add-emitter --name wake --x 48 --shape arc --arc 130,130 --radius 25 --spin -1500 --rate 150 --stop 170 --lifetime 420
set-particle --emitter wake --strip --sprite blade {|--plane xz} --blend alpha --size-keys "7@0" \
  --trail-opacity-keys "0@0.02,1@0.16" --color-gradient "#ffffff@0.3,#60a0ff@0.8"
set-material --emitter wake --cutoff 0.09 --ramp "#1428a8@0.05,#1c64f0@0.3,#38a8ff@0.6,#90e4ff@0.9" \
  --erode-map streaks --erode-keys "0.05@0,0.34@0.3,0.95@1" --erode-tile 1.7,0.9 --erode-softness 0.06 --layer 1

add-emitter --name edge --x 48 --shape arc --arc 130,130 --radius 36 --spin -1500 --rate 150 --stop 170 --lifetime 320
set-particle --emitter edge --strip --sprite ribbon {|--plane xz} --blend alpha --size-keys "2@0:ease-in,0@1" \
  --trail-width-keys "0@0:ease-out,1@0.3:ease-in,0@1"
set-material --emitter edge --ramp "#1c64f0@0.3,#38a8ff@0.55,#ffffff@0.72" --cutoff 0.2 --layer 3

# Their direction spins with the sword, so sparks fly forwards and outwards.
add-emitter --name sparks --x 48 --shape arc --arc 130,140 --radius 38 --inner-radius 34 --spin -1500 --rate 90 \
  --start 40 --stop 170 --lifetime 320 --lifetime-spread 100 --speed 85 --speed-spread 40 --dir-x 0.2 \
  {--dir-y 1|--dir-z -1} --cone-angle 30
set-forces --emitter sparks --drag 7
set-particle --emitter sparks --sprite shard --blend alpha --color-gradient "#e0f8ff,#38a8ff@0.5,#1c64f0" \
  --intensity 1.2 --size-keys "0@0,0.55@0.2,0.5@0.6,0@1" --size-spread 0.4 --stretch 2 --streak 70
set-material --emitter sparks --layer 2
