#!/usr/bin/env bash
# newest.sh [CMAKE_ARGUMENT...] builds with conda-forge's current GCC, Clang, Highway and fmt, and
# compares the hashes with those of build/release. It needs micromamba, and Debian on x86-64 for the
# other libraries. Remove build/conda/newest to take newer versions.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need "${command_line_packages[@]}" python3-dev pybind11-dev
from_conda_forge newest gxx_linux-64 clangxx libcxx-devel libhwy fmt
# These compilers bring a C library of their own, but Debian's libraries need Debian's.
debian="--sysroot=/ -B/usr/lib/x86_64-linux-gnu -idirafter /usr/include/x86_64-linux-gnu"
linking="-L/usr/lib/x86_64-linux-gnu -Wl,-rpath,$conda/lib,-rpath-link,/usr/lib/x86_64-linux-gnu"

# build_with NAME COMPILER [CMAKE_ARGUMENT...]. GNU's iconv.h lies beside their fmt, and hides glibc's.
build_with() {
  configure release -B "$root/build/$1" -DCMAKE_CXX_COMPILER="$conda/bin/$2" -DVELD_WERROR=ON \
    -DCMAKE_CXX_FLAGS="$debian" -DCMAKE_EXE_LINKER_FLAGS="$linking" \
    -DCMAKE_LIBRARY_ARCHITECTURE=x86_64-linux-gnu -DCMAKE_CXX_SCAN_FOR_MODULES=OFF \
    -DCMAKE_CXX_STANDARD_LIBRARIES="$conda/lib/libiconv.so" \
    -Dhwy_DIR="$conda/lib/cmake/hwy" -Dfmt_DIR="$conda/lib/cmake/fmt" \
    -DVELD_PYTHON=ON -DPython_EXECUTABLE=/usr/bin/python3 "${@:3}"
  build "$1" veld_cli
}

# compile_commands TARGET...: those of the Clang build, without ccache.
compile_commands() {
  ninja -C "$root/build/newest-clang" -t commands "$@" | sed -n 's/^\(ccache \)\?\(.*\) -MD .* -c /\2 /p'
}

# In MSVC's library, an iterator of an array or of a string_view is no pointer. libc++ can do the same.
check_iterators() {
  local flags="-fsyntax-only -w -nostdinc++ -isystem $conda/include/c++/v1"
  flags+=" -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW"
  compile_commands veld_cli veld_c veld_python | sed "s|\$| $flags|" |
    xargs -d '\n' -n 1 -P "$jobs" sh -c
}

# Android and Linux promise no AES on ARM, and Apple does. Each must get the NEON kernels.
check_neon() {
  local platform definitions
  definitions=$(compile_commands veld_core | grep infer.cpp | grep -oE -- '-D("[^"]*"|[^ ])+')
  make_scratch
  printf '%s\n' '#include <hwy/detect_targets.h>' '#if !(HWY_TARGETS & VELD_NEON)' '#error' '#endif' \
    >"$scratch/neon.cpp"
  for platform in aarch64-linux-android aarch64-linux-gnu arm64-apple-macos; do
    xargs "$conda/bin/clang++" --no-default-config --target=$platform -ffreestanding -fsyntax-only \
      -DTOOLCHAIN_MISS_SYS_AUXV_H -isystem "$conda/include" "$scratch/neon.cpp" \
      <<<"$definitions" || fail "$platform has no NEON kernels"
  done
}

build_with newest-gcc x86_64-conda-linux-gnu-g++ "$@"
# Clang blames std::stable_sort for what Debian's libstdc++ does inside it.
build_with newest-clang clang++ -DCMAKE_CXX_FLAGS="$debian -Wno-deprecated-declarations" "$@"
check_iterators
check_neon
"$root/scripts/hashes.sh" --relay "$veld" "$root"/build/newest-{gcc,clang}/bin/veld
