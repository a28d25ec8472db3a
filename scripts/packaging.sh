#!/usr/bin/env bash
# Takes Veld into a game in each way that a user can, outside the checkout, and runs a scene.
# It starts from a finished build/release. Only with --fetch-content does it also compile Veld anew.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need git dpkg-dev file
make_scratch
cd "$scratch"
cp -r "$root/tests/packaging" game
cp "$root"/examples/*.cpp game
cp "$root/examples/c_game.c" game/c
expected_game=$("$root/build/release/bin/game_loop" "$root/scenes/savanna.xml")
expected_core=$("$root/build/release/bin/species_in_code")

# build_game NAME CMAKE_ARGUMENT...
build_game() {
  quietly cmake -S game -B "$1" -G Ninja "${@:2}"
  quietly cmake --build "$1" -j "$jobs"
  [[ $("$1/species_in_code") == "$expected_core" ]] || fail "$1: species_in_code ends differently"
}

# play NAME SCENE CMAKE_ARGUMENT...
play() {
  build_game "$1" "${@:3}"
  [[ $("$1/game_loop" "$2") == "$expected_game" ]] || fail "$1: game_loop ends differently"
  echo "$1 works"
}

# play_installed NAME PREFIX
play_installed() {
  local scene=$2/share/veld/scenes/savanna.xml
  quietly "$2/bin/veld" run "$scene" --steps 60
  play "$1" "$scene" -DCMAKE_PREFIX_PATH="$2"
}

quietly cmake --install "$root/build/release" --prefix "$scratch/installed"
play_installed find_package "$scratch/installed"
quietly cmake -B find_package -S game -DWITH_STUDIO=ON
quietly cmake --build find_package --target studio_game
[[ $(find_package/studio_game "$root/scenes/savanna.xml" 0.1) == http://127.0.0.1:*steps ]] ||
  fail "studio_game does not run"
echo "the studio works as a component"
build_game core_alone -DCMAKE_PREFIX_PATH="$scratch/installed" \
  -DCMAKE_DISABLE_FIND_PACKAGE_{pugixml,fmt}=ON
echo "the core works without pugixml and fmt"

quietly cmake -S game/c -B c_alone -G Ninja -DCMAKE_PREFIX_PATH="$scratch/installed" \
  -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON
quietly cmake --build c_alone
[[ $(c_alone/c_game "$root/scenes/savanna.xml") == *"hash ${expected_game##*hash }" ]] ||
  fail "c_game ends differently"
echo "a game in C works without C++"

quietly cpack --config "$root/build/release/CPackConfig.cmake" -B packages
mkdir unpacked
tar -xzf packages/veld-*.tar.gz -C unpacked --strip-components 1
play_installed cpack_tgz "$scratch/unpacked"
if [[ -e /etc/debian_version ]]; then
  depends=$(dpkg-deb --field packages/veld_*.deb Depends)
  for package in libhwy-dev libpugixml-dev libfmt-dev librecast-dev libstdc++; do
    [[ $depends == *"$package"* ]] || fail "the Debian package lacks $package among: $depends"
  done
  dpkg-deb --extract packages/veld_*.deb deb
  play_installed cpack_deb "$scratch/deb/usr"
fi

[[ ${1:-} == --fetch-content ]] || exit 0

# A repository of the files as they stand, so that uncommitted work is tested too.
git init -q -b main repository
git -C repository --work-tree "$root" add --all
git -C repository -c user.name=test -c user.email=test -c commit.gpgsign=false commit -q -m snapshot
play fetch_content "$root/scenes/savanna.xml" -DVELD_URL="file://$scratch/repository" \
  -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,GTest}=ON -DVELD_SIMD_OFF="$(simd_to_spare)"

# That build is GCC's with no optimisation, so it serves to compare hashes too.
quietly cmake -B fetch_content -S game -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=OFF -DVELD_CLI=ON
quietly cmake --build fetch_content -j "$jobs" --target veld_cli
quietly "$root/scripts/hashes.sh" "$veld" fetch_content/_deps/veld-build/apps/cli/veld
echo "unoptimised, it gives the same hashes"
