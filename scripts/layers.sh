#!/usr/bin/env bash
# Checks that includes point only up the tables of folders in docs/architecture.md.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# shellcheck disable=SC2016 # these are Markdown's backticks
mapfile -t layers < <(sed -nE '/^## Layout/,/^## A step/s/^\| `([a-z_/]+)` \|.*/\1/p' docs/architecture.md)
declare -A place
for i in "${!layers[@]}"; do place[${layers[i]}]=$i; done

status=0
for folder in include/veld src/*/ src/{space,nav,scene,sim}/*/ apps/*/ bench bindings; do
  [[ ! ${place[${folder%/}]:-} ]] || continue
  echo "docs/architecture.md: the table of folders lacks ${folder%/}" >&2
  status=1
done

# Sets `layer` to the innermost folder of the table that holds a file.
find_layer() {
  layer=$1
  while [[ $layer == */* && ! ${place[$layer]:-} ]]; do layer=${layer%/*}; done
}

while IFS=':"' read -r file line _ header _; do
  find_layer "$file"
  own=$layer
  # The first of these that has the header is the one that the build finds.
  for base in "${file%/*}" "$own" include src apps/* bench; do
    [[ -e $base/$header ]] || continue
    find_layer "$base/$header"
    if ((place[$layer] > place[$own])); then
      echo "$file:$line: \"$header\" is of $layer, which comes after $own" >&2
      status=1
    fi
    break
  done
done < <(grep -rn --include='*.[ch]pp' --include='*.h' --exclude-dir=node_modules '^#include "' \
  include src apps bench bindings)
exit $status
