init --duration 1000 --loop
add-beam --name bolt --from 20,40 --to 30,4 --width 2 --bend 3,0 --to-spread 2 --jitter 4 --rejitter 60 --forks 3
set-particle --emitter bolt --sprite billow --glow 0.4 --trail-width-keys 1,0.3 --trail-opacity-keys 1,0.5 --trail-gradient '#fff,#39f'
set-material --emitter bolt --erode-keys 0,1 --erode-map cells --erode-softness 0.2 --erode-edge '#f80,0.1' --erode-sweep 0,1 --erode-tile 2,1 --erode-scroll 1,0
set-material --emitter bolt --ramp '#f00,#ff0' --ramp-steps --cutoff 0.2 --filter nearest --scroll 0,2 --tile 1,3 --warp 0.1,2 --cell-blend --additive 0.5 --layer 1
edit-beam --name bolt --burst 2 --interval 300 --lifetime 200
add-emitter --name logo --shape image --image 3x2:/wCAAP9A --image-color --sweep 1,0 --size-x 20 --rate 40 --lifetime 300
set-particle --emitter logo --sprite ring --ring-thickness 0.2 --trail 80 --trail-sprite blade --trail-only
add-emitter --name wake --rate 30 --lifetime 200 --speed 9
set-particle --emitter wake --strip --sprite runes
add-subemitter --parent bolt --on step --emitter wake --place end
unset --emitter bolt jitter warp sprite
transform --rotate 30 --scale 1.5 --speed 2 --color '#40a0ff'
