#!/usr/bin/env bash
# bindings.sh generates the bindings' raw layers from the C headers. bindings.sh --check writes
# nothing, and fails if one is out of date. Both fail if Python lacks a call that is not listed.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need clang python3-clang
cd "$root"
exec /usr/bin/python3 -m tools.bindgen "$@"
