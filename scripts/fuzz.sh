#!/usr/bin/env bash
# fuzz.sh SECONDS [TARGET...] fuzzes each reader for that long, under the sanitizers. What it learns
# and finds stays in build/fuzz. To run one input: VELD_FUZZ=TARGET build/fuzz/bin/veld_fuzz FILE
# With "--brief" for SECONDS, it makes a few seeded runs of each in the asan build, as CI does.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root"

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(steps saved scene map mesh table network)
need "${clang_packages[@]}"
if [[ $seconds == --brief ]]; then
  preset=asan length="-seed=1 -runs=400"
  rm -rf build/asan/corpus
else
  preset=fuzz length=-max_total_time=$seconds
  configure fuzz -DVELD_SIMD_OFF="$all_simd"
fi
build "$preset" veld_fuzz

seeds_of() {
  case $1 in
    scene | steps) echo scenes/*.xml ;;
    map) echo scenes/maps/{cellar.txt,farm.tmx} tests/fuzz/seeds/*.{map,tmj,tmx} ;;
    mesh) echo scenes/maps/keep.{obj,navmesh} tests/fuzz/seeds/*.{gltf,glb,obj} ;;
    table) echo tests/fuzz/seeds/*.csv ;;
    network) echo scenes/networks/*.onnx tests/fuzz/seeds/*.onnx ;;
    saved) echo tests/saved/*/* ;;
    *) fail "no fuzz target \"$1\"" ;;
  esac
}

for target in "${targets[@]}"; do
  mkdir -p "build/$preset/corpus/$target"
  read -ra seeds < <(seeds_of "$target")
  cp "${seeds[@]}" "build/$preset/corpus/$target"
done

# shellcheck disable=SC2016 # the inner shell expands these
printf '%s\n' "${targets[@]}" | xargs -P "$jobs" -I @ bash -c '
  log=$1/$0.log
  VELD_FUZZ=$0 $1/bin/veld_fuzz "$1/corpus/$0" $2 -timeout=60 -artifact_prefix="$1/$0-" &>"$log" ||
    { tail -n 40 "$log"; echo "$0: a find; see $log"; exit 1; }
  echo "$0: $(tail -n 1 "$log")"' @ "build/$preset" "$length"
