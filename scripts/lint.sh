#!/usr/bin/env bash
# lint.sh [FILE...] checks the files, or all of them. lint.sh --format formats the C++ in place.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

cpp_files() {
  find include src apps bench bindings tools examples tests -name node_modules -prune -o \
    \( -name '*.[ch]pp' -o -name '*.[ch]' \) -print | sort
}

# A line for each folder, or family of small ones. A file with a main(), or one that Highway includes
# anew for each instruction set, has a line to itself.
sources_by_folder() {
  local file group
  local -A groups=()
  while read -r file; do
    [[ $file == *.cpp || $file == *.c ]] || continue
    group=$(dirname "$file")
    case $file in src/sim/* | src/scene/* | src/space/* | tests/sim/*) group=$(cut -d / -f 1,2 <<<"$file") ;; esac
    # Or bugprone-exception-escape walks all of saving again for each recorded call.
    if [[ $file == src/sim/api/* ]]; then group=src/sim/api; fi
    if grep -qE '^int main|foreach_target\.h' "$file"; then group=$file; fi
    groups[$group]+=" $file"
  done
  printf '%s\n' "${groups[@]}" | sort
}

if [[ ${1:-} == --format ]]; then
  need clang-format
  cd "$root"
  cpp_files | xargs -d '\n' clang-format -i
  for package in apps/studio/page bindings/js; do
    [[ ! -d $package/node_modules ]] || npm --prefix "$package" run --silent format
  done
  ! command -v black >/dev/null || black --quiet "${python_sources[@]}" tests/python
  exit
fi

need "${clang_packages[@]}" "${safari_packages[@]}" python3-dev pybind11-dev clang-format shellcheck
# From version 22 on it skips the system's headers, and takes a third of the time.
export CLANG_TIDY=clang-tidy
if apt-cache show clang-tidy-22 &>/dev/null; then CLANG_TIDY=clang-tidy-22; fi
need "$CLANG_TIDY"
files=
if (($# > 0)); then files=$(realpath --relative-to "$root" "$@"); fi
cd "$root"
files=${files:-$(cpp_files)}
status=0
shellcheck -x dev .ci/run scripts/*.sh tests/*/*.sh || status=1
scripts/layers.sh || status=1
xargs -d '\n' clang-format --dry-run --Werror <<<"$files" || status=1

configure lint -DVELD_UNITY=OFF -DVELD_SAFARI=ON -DVELD_PYTHON=ON -DPython_EXECUTABLE=/usr/bin/python3
sources_by_folder <<<"$files" | xargs -r -L 1 -P "$jobs" scripts/tidy.sh || status=1
exit $status
