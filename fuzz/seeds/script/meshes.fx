init --duration 1000 --loop
add-emitter --name debris --shape mesh --mesh torus --mesh-from surface --outward --radius 4 --rate 120 --lifetime 600 --speed 9
set-particle --emitter debris --mesh rock --spin-3d 300 --scale-3d 1,2,1 --face velocity
set-material --emitter debris --lit 0.8 --fresnel 2 --soft 1.5
add-light --emitter debris --radius 9 --intensity 2 --color '#f80' --flicker 0.4 --flicker-rate 9 --max 3
add-collider --floor 5 --particle-radius 1 --spin-damping 0.5
