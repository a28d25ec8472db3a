# What ./dev and its scripts share. All that this prints goes to standard error.
# shellcheck shell=bash disable=SC2034 # the variables are for the scripts that source this

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
veld=$root/build/release/bin/veld
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

command_line_packages=(g++ cmake ninja-build libhwy-dev libpugixml-dev libcli11-dev libfmt-dev
  nlohmann-json3-dev zlib1g-dev libzstd-dev librecast-dev libdraco-dev libmeshoptimizer-dev
  libprotozero-dev libcpp-httplib-dev pkg-config)
# Node often comes from elsewhere, and Debian's would then clash with it.
command -v npm >/dev/null || command_line_packages+=(npm)
test_packages=("${command_line_packages[@]}" libgtest-dev libgmock-dev
  libxml2-utils libtbb-dev locales ccache)
clang_packages=("${test_packages[@]}" clang libclang-rt-dev)
safari_packages=(pkg-config libogre-1.12-dev libbullet-dev libopenal-dev libenet-dev libgl1-mesa-dri)
python_sources=(bindings/python/veld examples/python bench/chart.py bench/python_step.py setup.py
  tools/bindgen)

# With these, the wheel's build finds the objects of build/release.
export CCACHE_BASEDIR=$root CCACHE_DEPEND=1
use_ccache_if_there() {
  ! command -v ccache >/dev/null ||
    export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}
}
use_ccache_if_there

fail() {
  echo "dev: $*" >&2
  exit 1
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    fail "there is no sudo here, so run this as root and try again: $*"
  fi
}

# need PACKAGE...: installs those that are missing. Without apt, `configure` names them if it fails.
need() {
  needed=("$@")
  command -v apt-get >/dev/null || return 0
  local package installed missing=()
  # shellcheck disable=SC2016 # these are dpkg's variables
  local format='${db:Status-Status}=${Package} ${db:Status-Status}=${binary:Package} '
  installed=$(dpkg-query -W -f "$format" "$@" 2>/dev/null) || true
  for package in "$@"; do
    [[ " $installed" == *" installed=$package "* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  with_apt update
  with_apt install -y --no-install-recommends "${missing[@]}"
  use_ccache_if_there
}

# Installs those of the package in the current folder.
need_node_modules() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] ||
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
}

# from_conda_forge NAME PACKAGE...: installs them in build/conda/NAME, and sets `conda` to that.
from_conda_forge() {
  conda=$root/build/conda/$1
  [[ ! -e $conda/installed || $(<"$conda/installed") != "$*" ]] || return 0
  command -v micromamba >/dev/null || fail "this needs micromamba, which installs from conda-forge"
  echo "Installing ${*:2}" >&2
  rm -rf "$conda"
  quietly micromamba create --yes --prefix "$conda" --channel conda-forge "${@:2}"
  echo "$*" >"$conda/installed"
}

# Parts of the tests run side by side, and apt takes one caller at a time.
with_apt() {
  quietly as_root flock "$root/dev" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
}

# quietly COMMAND...: shows what the command printed only if it fails.
quietly() {
  local output
  if ! output=$("$@" 2>&1); then
    echo "$output" >&2
    return 1
  fi
}

# configure PRESET [CMAKE_ARGUMENT...]
configure() {
  quietly cmake -S "$root" --preset "$@" ||
    fail "CMake failed. By their Debian names, this needs: ${needed[*]}. See also vcpkg.json."
}

# Kernels take most of a build's time, so only the release build has them for every instruction set.
all_simd='HWY_SSE4;HWY_AVX2;HWY_AVX3'
simd_to_spare() {
  if grep -qs avx512vl /proc/cpuinfo; then echo 'HWY_SSE4;HWY_AVX2'; else echo 'HWY_SSE4;HWY_AVX3'; fi
}

# build PRESET [TARGET...]: says nothing if all is up to date.
build() {
  local folder=$root/build/$1
  shift
  [[ $(ninja -C "$folder" -n "$@" 2>&1) == *"no work to do"* ]] ||
    ninja -C "$folder" -j "$jobs" "$@" >&2
}

# Sets `scratch` to a new folder outside the checkout, which goes when the script ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}
