#!/usr/bin/env bash
# python.sh makes a source package in build/wheels, and a wheel for Debian's Python.
# python.sh --test also installs that outside the checkout, and tests it against build/release.
# python.sh --bench times it. python.sh --from-source makes the wheel from the source package.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need "${command_line_packages[@]}" python3-{build,dev,pip,setuptools,wheel,pybind11,numpy,venv}
python=/usr/bin/python3
cd "$root"
make_scratch
rm -rf build/wheel build/wheels
quietly "$python" -m build --sdist --no-isolation --outdir build/wheels
package=$(echo "$root"/build/wheels/veld-*.tar.gz)
# With the paths and flags of build/release, ccache has all but the binding. Elsewhere it has little.
from=.
if [[ ${1:-} == --from-source ]]; then from=$package; fi
CMAKE_GENERATOR=Ninja CMAKE_ARGS="-DVELD_WERROR=ON ${CMAKE_ARGS:-}" quietly "$python" -m pip wheel \
  "$from" --no-build-isolation --no-deps --no-index --wheel-dir build/wheels
wheel=$(echo "$root"/build/wheels/veld-*.whl)
echo "$wheel"
[[ ${1:-} == --test || ${1:-} == --bench ]] || exit 0

# The source package must have every file of the checkout that the wheel's build read.
{ ninja -C build/python -t deps && ninja -C build/python -t inputs veld_python build.ninja; } |
  sed -nE "s#^ *($root|\.\./\.\.)/##p" | grep -vE '^build/|node_modules' |
  xargs realpath --relative-to . | sort -u >"$scratch/read"
lacking=$(tar --list --file "$package" | cut -d / -f 2- | sort | comm -23 "$scratch/read" -)
[[ -z $lacking ]] || fail "MANIFEST.in lacks $lacking"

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
