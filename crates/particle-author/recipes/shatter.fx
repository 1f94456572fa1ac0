# A crystal that bursts into shards, which bounce, settle and melt away
# color: #58c8ff
# anchor: floor
# scale: {1|1.3}
init --width 100 --height 80 --duration 2400

add-emitter --name crystal --y 26 --burst 1 --lifetime 160
set-particle --emitter crystal {--sprite shard --blend alpha --aspect 0.8|} \
  {|--mesh shard --scale-3d 1.2,1,3.6 --angle 30} \
  --color-gradient "#58c8ff,#e8faff" --size-keys "12.5@0:ease-in,13.5@1" --opacity-keys "1@0.9,0@1" --intensity 1.3
set-material --emitter crystal {--layer 2|--fresnel 2}

add-emitter --name frost --shape {edge --size-x 14|disc --radius 8} --outward --y 6 --burst {8|12} --at 150 \
  --lifetime 1300 --lifetime-spread 300 --speed 60 --speed-spread 30
set-forces --emitter frost --drag 3 --wind 0,6
set-particle --emitter frost --sprite smoke --blend alpha --color-gradient "#90d8ff,#c0e4f8" \
  --size-keys "3@0:ease-out,7.5@1" --opacity-keys "0@0,0.3@0.15,0@1" --angle-spread 180
set-material --emitter frost --lit 0.5 {|--soft 6} --layer 1

# The pieces start where the crystal stood. Each touches the floor with its edge, and then tips onto its side.
add-emitter --name shards --shape {ellipse --radii 8,20|mesh --mesh shard --mesh-from volume --radii 26,22,60} --y 27 \
  --burst {22|36} --at 150 --lifetime 2050 --lifetime-spread 200 --speed {56|44} --speed-spread 20 --cone-angle 200
set-forces --emitter shards --gravity -230
add-collider --emitter shards --floor {2|0} --bounce 0.36 --friction 0.35 --particle-radius {0.5|1}
set-particle --emitter shards {--sprite shard --blend alpha --angle-spread 180 --rotation-spread 600|} \
  {|--mesh shard --spin-3d 520 --scale-3d 1.1,1,1.8} --color-gradient "#ffffff,#58c8ff@0.12" \
  --palette "#ffffff,#b0d8ff,#80b0f8" --size-keys "2.9@0.82:ease-in,0@1" --size-spread 0.5
set-material --emitter shards --lit {0.6|0.85} {--layer 2|--fresnel 3}

add-emitter --name chips --shape sphere --radius 7 --y 25 --burst {30|50} --at 150 --lifetime 1500 \
  --lifetime-spread 400 --speed {66|52} --speed-spread 28 --cone-angle 260
set-forces --emitter chips --gravity -230 --drag 0.5
add-collider --emitter chips --floor {2|0} --bounce 0.45 --friction 0.4 --particle-radius
set-particle --emitter chips {--sprite shard --blend alpha --angle-spread 180 --rotation-spread 900|} \
  {|--mesh rock --spin-3d 800} --color-gradient "#ffffff,#90dcff@0.2" --size-keys "0.7@0.75,0@1" --size-spread 0.5
set-material --emitter chips --lit 0.6 {--layer 2|}

add-emitter --name glints --shape sphere --radius 12 --outward --y 26 --burst 26 --at 150 --lifetime 750 \
  --lifetime-spread 350 --speed 70 --speed-spread 45
set-forces --emitter glints --drag 4 --gravity -40
set-particle --emitter glints --sprite spark --color-gradient "#ffffff,#80d8ff" --size-keys "2.4@0,1.6@0.6,0@1" \
  --size-spread 0.5 --twinkle 0.7
set-material --emitter glints --additive 0.5 --layer 3

add-emitter --name flash --y 26 --burst 1 --at 110 --lifetime 420
set-particle --emitter flash --sprite spark --color-gradient "#e8faff,#38a8ff@0.5" --aspect 0.8 \
  --size-keys "8@0:ease-out,22@0.15:ease-out,0@1"
set-material --emitter flash --additive 0.6 --layer 4
add-light --emitter flash --radius 80 --intensity 2.5 --intensity-keys "0@0,1@0.12:ease-out,0@1" --color "#70c8ff"
