#!/usr/bin/env bash
# tidy.sh FILE... runs clang-tidy on sources of one folder, given by their paths from the root.
# Much of its time goes on the system's headers, so it takes them as one, as a unity build does.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root"

# The compilers tell of what is deprecated, without libstdc++'s own uses of it.
# A kernel is the same text for every instruction set, so one will do. The analyzer's time goes with its
# budget of nodes, and most of that on the paths of the standard library.
flags=(-Wno-deprecated-declarations -UHWY_COMPILE_ALL_ATTAINABLE -DHWY_COMPILE_ONLY_STATIC
  -Xclang -analyzer-config -Xclang "max-nodes=${ANALYZER_NODES:-2000}")
tidy=("${CLANG_TIDY:-clang-tidy}" -p build/lint --quiet "${flags[@]/#/--extra-arg=}")
if [[ $1 == tests/* ]]; then
  # The analyzer is slow among the branches of assertions, and the sanitizers run the tests.
  tidy+=('--checks=-clang-analyzer-*')
elif [[ $1 == examples/safari/* ]]; then
  # It is slow in OGRE's headers, and objects to how their vectors index x, y and z.
  tidy+=('--checks=-clang-analyzer-*')
elif [[ " $* " == *" apps/cli/command_line.cpp "* ]]; then
  # It loses track of the std::functions that CLI11 copies.
  tidy+=('--checks=-clang-analyzer-cplusplus.NewDeleteLeaks')
fi

file=$1
if (($# > 1)); then
  # The analyzer follows included sources only under this name. The rest of the path lets
  # clang-tidy borrow the first file's flags.
  file=build/lint/UnifiedSource/$1
  mkdir -p "$(dirname "$file")"
  printf '#include "%s"  // NOLINT(bugprone-suspicious-include)\n' "${@/#/$root/}" >"$file"
fi
quietly "${tidy[@]}" "$file"
