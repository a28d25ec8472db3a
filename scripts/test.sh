#!/usr/bin/env bash
# test.sh [PART...] runs the parts that `./dev help` lists, and says how long each took.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root"

configure_release() {
  need "${test_packages[@]}"
  configure release -DVELD_TESTS=ON -DVELD_WERROR=ON "$@"
}

configure_checked() {
  need "${clang_packages[@]}"
  configure "$1" -DVELD_SIMD_OFF="${2:-$(simd_to_spare)}"
}

# run_tests PRESET [CTEST_ARGUMENT...]: prints the failures and the totals.
run_tests() {
  ctest -j "$jobs" --preset "$@" | sed -E '/^ +Start +[0-9]+:|\. +Passed +[0-9.]+ sec$/d'
}

part_quick() {
  configure_release
  build release
  run_tests release
}

part_lint() { scripts/lint.sh; }

part_analyzer() { ANALYZER_NODES=25000 scripts/lint.sh; }

part_bindings() { scripts/bindings.sh --check; }

part_studio() {
  configure_release
  need chromium
  build release veld_cli studio_game
  npm --prefix apps/studio/page run --silent check
  VELD=$veld VELD_GAME=$root/build/release/bin/studio_game npm --prefix apps/studio/page test --silent
}

part_asan() {
  configure_checked asan
  build asan veld_tests veld_reference game_loop species_in_code tbb_jobs
  run_tests asan --label-exclude docs --exclude-regex MillionSteps
  scripts/fuzz.sh --brief
}

part_tsan() {
  configure_checked tsan "$all_simd"  # threads share the same data at any width
  build tsan core_tests behaviour_tests brain_tests embedding_tests navigate_tests tactics_tests
  run_tests tsan --tests-regex Thread
}

part_hashes() {
  configure_release
  configure_checked asan
  build release veld_cli
  build asan veld_cli
  scripts/hashes.sh build/{release,asan}/bin/veld
}

part_instructions() {
  configure_release
  build release veld_cli
  scripts/instructions.sh
}

part_packaging() {
  configure_release
  build release veld_cli veld_c game_loop species_in_code
  scripts/packaging.sh "$@"
}

part_subproject() { part_packaging --fetch-content; }

part_csharp() {
  configure_release
  build release veld_cli veld_c
  scripts/csharp.sh build/release
}

part_python() {
  configure_release
  build release veld_cli
  scripts/python.sh --test
}

part_js() {
  configure_release
  build release veld_cli
  scripts/js.sh --test
}

part_js_lint() (
  need "${command_line_packages[@]}"
  cd bindings/js
  need_node_modules
  npm run --silent check
  npx tsc --noEmit
)

part_safari() {
  need "${safari_packages[@]}" xvfb netpbm sox
  configure_release -DVELD_SAFARI=ON
  build release safari
  scripts/safari.sh build/release/bin/safari
}

part_arm() {
  configure_release
  build release veld_cli
  scripts/arm.sh
}

part_windows() {
  configure_release
  build release veld_cli
  scripts/windows.sh
}

part_libcxx() {
  configure_release
  build release veld_cli
  scripts/libcxx.sh
}

part_newest() {
  configure_release
  build release veld_cli
  scripts/newest.sh
}

part_onnx() {
  configure_release
  build release onnx_evaluate
  scripts/onnx.sh
}

run_parts() {
  local part start
  for part in "$@"; do
    echo "== $part"
    start=$SECONDS
    "part_$part"
    echo "== $part passed in $((SECONDS - start)) s"
  done
}

# Browsers, linkers and installers leave cores idle, so the checks that only compute take those.
run_all() {
  configure_release
  make_scratch
  set -m # so that a failure here can end all that it has started
  nice -n 19 "$root/scripts/test.sh" asan lint &>"$scratch/beside" &
  beside=$!
  set +m
  trap 'kill -- "-$beside" 2>/dev/null || true; rm -rf "$scratch"' EXIT
  run_parts bindings quick instructions studio python js_lint csharp packaging
  local status=0
  wait "$beside" || status=$?
  cat "$scratch/beside"
  ((status == 0)) || exit "$status"
  run_parts hashes
}

for part in "$@"; do
  if ! declare -F "part_$part" >/dev/null; then
    echo "dev: no test part \"$part\"; ./dev help lists them" >&2
    exit 2
  fi
done
if (($# > 0)); then run_parts "$@"; else run_all; fi
echo "Passed in $SECONDS s"
