#!/usr/bin/env bash
# python.sh makes a source package in build/wheels, and from it a wheel for Debian's Python.
# python.sh --test also installs that outside the checkout, and tests it against build/release.
# python.sh --bench times it.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need "${command_line_packages[@]}" python3-{build,dev,pip,setuptools,wheel,pybind11,numpy,venv}
python=/usr/bin/python3
cd "$root"
make_scratch
rm -rf build/wheels
quietly "$python" -m build --sdist --no-isolation --outdir build/wheels
# The wheel is made from the source package, to show that this is whole. Its paths and flags are
# those of build/release, so ccache has all but the binding.
tar --extract --file build/wheels/veld-*.tar.gz --directory "$scratch"
unpacked=$(echo "$scratch"/veld-*)
CCACHE_BASEDIR=$unpacked CMAKE_GENERATOR=Ninja CMAKE_ARGS="-DVELD_WERROR=ON ${CMAKE_ARGS:-}" \
  quietly "$python" -m pip wheel "$unpacked" --no-build-isolation --no-deps --no-index \
  --wheel-dir build/wheels
rm -rf "$unpacked"
wheel=$(echo "$root"/build/wheels/veld-*.whl)
echo "$wheel"
[[ ${1:-} ]] || exit 0

"$python" -m venv --system-site-packages --without-pip "$scratch/venv"
python=$scratch/venv/bin/python
quietly "$python" -m pip install --no-index --no-deps "$wheel"
if [[ $1 == --bench ]]; then
  "$python" bench/python_step.py
  exit
fi

need python3-{pandas,torch,distributed,pytest} mypy flake8 black
"$python" -m black --check --quiet --diff "${python_sources[@]}" tests/python
"$python" -m flake8 "${python_sources[@]}" tests/python
"$python" -m mypy "${python_sources[@]}"
cp -r tests/python scenes examples/python/* docs/{python,experiments}.md "$scratch"
cd "$scratch"
VELD=$veld timeout 900 "$python" -m pytest --quiet python "${@:2}"
