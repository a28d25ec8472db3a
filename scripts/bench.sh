#!/usr/bin/env bash
# Times Veld beside the peers that Debian and npm carry, and draws the chart of docs/performance.md.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root"

need "${test_packages[@]}" python3
configure release -DVELD_TESTS=ON
build release veld_cli veld_navigation_bench veld_bare_kernel
make_scratch

"$veld" bench --only speed
for dimensions in 2 3; do build/release/bin/veld_bare_kernel "$dimensions"; done
"$veld" bench --only speed --scale 0.1 --json >"$scratch/native.json" 2>/dev/null
build/release/bin/veld_navigation_bench crowd scenes/maps/keep.obj 3 1000 | tee "$scratch/crowd.txt"
scripts/js.sh --bench | tee "$scratch/web.txt"
python3 bench/chart.py "$scratch"/{native.json,web.txt,crowd.txt} >"$scratch/chart.svg"
mv "$scratch/chart.svg" docs/images/performance.svg
echo "The chart is in docs/images/performance.svg"
