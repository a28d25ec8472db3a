#!/usr/bin/env bash
# Cross-builds the command line for AArch64, runs it under emulation, and compares its hashes with
# those of build/release. It needs Debian, whose mirrors carry every architecture.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# shellcheck source=scripts/foreign.sh
source "$root/scripts/foreign.sh"

need "${command_line_packages[@]}" g++-aarch64-linux-gnu qemu-user
folder=$root/build/arm
libraries=$folder/sysroot/usr/lib/aarch64-linux-gnu

# The AArch64 libraries are unpacked in the build folder, so the system's packages stay as they are.
fetch_libraries() {
  make_scratch
  mkdir -p "$scratch/lists/partial" "$folder/sysroot"
  local package apt=(apt-get -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o Dir::State::Lists="$scratch/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$scratch")
  quietly "${apt[@]}" update
  (cd "$scratch" && quietly "${apt[@]}" download libhwy{-dev,1} libpugixml{-dev,1v5} \
    libfmt{-dev,9} zlib1g{-dev,} libzstd{-dev,1} librecast{-dev,1} \
    libdraco{-dev,7} libmeshoptimizer{-dev,2d})
  for package in "$scratch"/*.deb; do dpkg-deb --extract "$package" "$folder/sysroot"; done
}

[[ -e $libraries/libmeshoptimizer.so ]] || fetch_libraries
# The linker's flags let those libraries find each other.
configure release -B "$folder" -DVELD_WERROR=ON -DVELD_STUDIO=OFF \
  -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
  -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_PREFIX_PATH="$folder/sysroot/usr" \
  -DCMAKE_EXE_LINKER_FLAGS="-Wl,--disable-new-dtags,-rpath-link,$libraries"
build arm veld_cli

emulated=$folder/emulated-veld
write_launcher "$emulated" qemu-aarch64 -L /usr/aarch64-linux-gnu "$folder/bin/veld"
[[ $("$emulated" --version) == *neon* ]] || fail "the AArch64 build has no NEON target"
"$root/scripts/hashes.sh" --relay "$veld" "$emulated"
