#!/usr/bin/env bash
# pictures.sh [PROGRAM] draws the manual's pictures again, into docs/images.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
veld=$(realpath "${1:-$veld}")
images=$root/docs/images
mkdir -p "$images"

# draw SCENE SECONDS [ARGUMENT...]
draw() { quietly "$veld" run "$1" --seconds "$2" "${@:3}" --svg "$images/$(basename "$1" .xml).svg"; }
draw_whole_trails() { draw "$root/scenes/$1.xml" "$2" --trail "$2"; }

draw "$root/scenes/savanna.xml" 120
draw_whole_trails basic-chase 9
draw_whole_trails columns 5
draw_whole_trails courtyard 14
draw_whole_trails thrusters 18
draw_whole_trails interception 22
draw_whole_trails artillery 4
draw_whole_trails potentials 40
draw_whole_trails pack 18
draw_whole_trails evasion 15
draw_whole_trails dodge 20
draw_whole_trails paths 24
draw_whole_trails harbour 12
draw_whole_trails obstacles 32
draw_whole_trails formations 10
draw_whole_trails wolf-and-lamb 22
draw_whole_trails combining 16
draw_whole_trails crossing 36
draw_whole_trails sidestep 18
draw_whole_trails dungeon 14
draw_whole_trails guards 24
draw_whole_trails cave 8
draw_whole_trails town 20
draw_whole_trails stealth 40
draw "$root/scenes/open-world.xml" 20 --trail 8
draw_whole_trails squad 14
draw "$root/scenes/flocks.xml" 24 --trail 1.5
draw "$root/scenes/hills.xml" 20 --trail 3
draw "$root/scenes/gathering.xml" 48 --trail 23
draw "$root/scenes/melee.xml" 9 --trail 1.5
draw "$root/scenes/village.xml" 30 --trail 12
draw "$root/scenes/door.xml" 30 --trail 4
quietly "$veld" run "$root/scenes/ecosystem.xml" --seconds 1200 --plot "$images/ecosystem.svg"
quietly "$veld" check "$root/scenes/stealth.xml" --graph --svg "$images/brain.svg"
quietly "$veld" chase --from 0,0 --to 17,6 --svg "$images/lines.svg"
quietly "$veld" path "$root/scenes/maps/cellar.txt" --from 1,8 --to 16,1 --radius 0.3 --smooth \
  --svg "$images/way.svg"
quietly "$veld" path "$root/scenes/maps/keep.obj" --from 4,0,22 --to 10,3.2,10 \
  --svg "$images/mesh-way.svg"
for study in couzin vicsek lanes weidmann; do
  quietly "$veld" reproduce "$study" --svg "$images/$study.svg"
done

# The learning curves come from the commands that trained the two networks.
make_scratch
draw_whole_trails evolved-deer 25
draw "$root/scenes/skirmish.xml" 60 --trail 2
quietly "$veld" run "$root/scenes/skirmish.xml" --spawn recruit=0 --spawn veteran=100 \
  --seconds 120 --every 30 --trace "$scratch/veterans.csv" --inputs recruit.mind
quietly "$veld" train "$root/scenes/skirmish.xml" --examples "$scratch/veterans.csv" \
  --where species=veteran --out "$scratch/recruit.onnx" --curve "$images/recruit-curve.svg"
quietly "$veld" train "$root/scenes/evolved-deer.xml" --fitness 1 --seconds 30 --trials 4 \
  --spread 0.2 --rounds 150 --out "$scratch/deer.onnx" --curve "$images/deer-curve.svg"

# The tutorial's scenes stand in its text, each under a comment that names it.
cd "$scratch"
awk '/^<!-- .*\.xml -->$/ { close(file); file = $2 } /^```/ { close(file); file = "" }
  file != "" { print > file }' "$root/docs/tutorial.md"
draw meadow.xml 90
