# A ring of runes on the ground, with rising spirals, crosses and leaves
# color: #38d868
# anchor: floor
# scale: {1|1.3}
init --width 90 --height 100 --duration 2000

add-emitter --name pool --y 20 --burst 1 --lifetime 1950
set-particle --emitter pool --sprite circle --plane xz --blend alpha --color-gradient "#045838" \
  --size-keys "4@0:ease-out,19.6@0.15" --opacity-keys "0.6@0.65,0@0.95"

# Two bands open, hold the runes between them, and crumble.
add-emitter --name outer --y 20 --burst 1 --lifetime 1950
set-particle --emitter outer --sprite ring --ring-thickness 0.04 --plane xz --blend alpha \
  --color-gradient "#e8ffc0,#38d868@0.25" --size-keys "4@0:ease-out,20@0.15" --rotation 30
set-material --emitter outer --erode-keys "0@0.7,1@1" --erode-tile 2,2 --layer 1
add-emitter --name inner --y 20 --burst 1 --at 80 --lifetime 1800
set-particle --emitter inner --sprite ring --ring-thickness 0.04 --plane xz --blend alpha \
  --color-gradient "#e8ffc0,#38d868@0.25" --size-keys "2@0:ease-out,12.6@0.15" --rotation -30
set-material --emitter inner --erode-keys "0@0.7,1@1" --erode-tile 2,2 --layer 1

add-emitter --name runes --shape ring {--radii 31.5,9.4|--radius 31} --y 20 --burst 14 --even --at 180 --lifetime 1650
{|set-forces --emitter runes --orbit 25}
set-particle --emitter runes --sprite runes --sprite-random {--aspect 1.3|--plane xz} --blend alpha \
  --color-gradient "#ffffff,#d8ffa0@0.3" --intensity 1.3 --size-keys "0@0:ease-out,{1.45|2.6}@0.1" \
  --opacity-keys "1@0.75,0@1"
set-material --emitter runes --layer 2

# A beam makes the shaft of light, with streaks that climb it.
add-beam --name shaft --from 45,10{|,45} --to 45,90{|,45} --width 64 --at 120 --lifetime 1600
set-particle --emitter shaft --sprite ribbon --color-gradient "#38d868" --opacity-keys "0@0,0.75@0.15,0.55@0.65,0@1" \
  --trail-opacity-keys "0@0,1@0.2:ease-out,0@1"
set-material --emitter shaft --erode-map streaks --erode-keys "0.2@0.5,0.6@1" --erode-softness 0.6 \
  --erode-tile 1.5,0.35 --erode-scroll 0,0.5 --additive 0.15 --layer 3

# Two emitters climb a helix, and --strip joins what each leaves behind.
add-emitter --name spiral --rate 50 --start 200 --stop 1200 --lifetime 600 \
  {|--shape arc --arc 0,0 --radius 27 --spin 560 --path "45,20,45@200 45,76,45@1200"} {--path-smooth|} \
  {--path "65,15@200 75,28@300 60,43@400 35,50@500 19,47@600 25,41@700 47,42@800 65,54@900 66,69@1000 50,81@1100 32,84@1200"|}
set-particle --emitter spiral --strip --sprite ribbon --blend alpha --size-keys "1.7@0,0@1" \
  --trail-width-keys "0@0:ease-out,1@0.15:ease-in,0@1"
set-material --emitter spiral --ramp "#007840@0.2,#20c058@0.65,#f0ffc0@0.97" --layer 4
copy-emitter --name spiral --to twin
edit-emitter --name twin {|--arc 180,180} \
  {--path "25,29@200 15,27@300 30,23@400 55,27@500 71,40@600 65,57@700 43,67@800 25,66@900 24,61@1000 40,60@1100 58,68@1200"|}

add-emitter --name leaves --shape {ellipse --radii 28,7|disc --radius 28} --y 24 --rate 12 --start 250 --stop 1050 \
  --lifetime 900 --speed 48 --speed-spread 16
set-forces --emitter leaves --drag 0.6 --sway 3,1.2
set-particle --emitter leaves --sprite leaf --blend alpha --palette "#38d868,#90e848,#18b070" \
  --size-keys "0@0:ease-out,1.9@0.2,1.7@0.75,0@1" --size-spread 0.25 --angle-spread 180 --rotation-spread 200
set-material --emitter leaves --layer 5

add-emitter --name crosses --shape {ellipse --radii 30,8|disc --radius 28} --y 34 --rate 8 --start 300 --stop 1100 \
  --lifetime 850 --speed 46 --speed-spread 12
set-particle --emitter crosses --sprite plus --blend alpha --color-gradient "#f0ffd0,#50e870@0.3,#10a850" \
  --size-keys "0@0:ease-out,2.6@0.15,2@0.3,1.8@0.75,0@1"
set-material --emitter crosses --layer 6

add-emitter --name sparkles --shape {ellipse --radii 32,9|disc --radius 32} --y 22 --rate 36 --start 150 --stop 1200 \
  --lifetime 650 --lifetime-spread 140 --speed 50 --speed-spread 35
set-particle --emitter sparkles --sprite spark --size-keys "0@0,2@0.25,0@1" --size-spread 0.5
set-material --emitter sparkles --ramp "#20c060@0.1,#f8ffc0@0.8" --additive 0.05 --layer 7
