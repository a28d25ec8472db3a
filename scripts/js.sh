#!/usr/bin/env bash
# js.sh packs the npm package as build/js/veld-VERSION.tgz. js.sh --test also installs that outside
# the checkout, and tests it against build/release. js.sh --bench times it against Yuka.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# shellcheck source=scripts/foreign.sh
source "$root/scripts/foreign.sh"

need "${command_line_packages[@]}" emscripten wabt advancecomp
folder=$root/build/js
package=$root/bindings/js
export NODE_PATH=/usr/share/nodejs # where Emscripten's own modules are, whoever's Node this is

gather_sources "$folder"
quietly emcmake cmake -S "$package/native" -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=Release \
  -DINCLUDES="$folder/include"
build js engine

cd "$package"
need_node_modules
rm -rf dist "$folder"/veld-*.tgz
npx tsc
npx tsc --removeComments --declaration false # an editor shows those of the declarations
cp "$folder/engine.js" "$root/LICENSE" native/NOTICES.txt dist
# A second round of Binaryen finds more, and functions that are alike compress better together.
wasm-opt -Oz --traps-never-happen --zero-filled-memory --low-memory-unused \
  --enable-{simd,bulk-memory,exception-handling,sign-ext,nontrapping-float-to-int} \
  "$folder/engine.wasm" --output "$folder/smaller.wasm"
wasm2wat --enable-exceptions --generate-names "$folder/smaller.wasm" |
  node native/order_functions.js |
  wat2wasm --enable-exceptions - --output dist/engine.wasm
packed=$folder/$(npm pack --silent --pack-destination "$folder")
quietly advdef --recompress --shrink-insane --iter=10 "$packed" # the same archive, with Zopfli
echo "$packed"
[[ ${1:-} ]] || exit 0

make_scratch
cp -r tests example bench.js "$root/scenes" "$root/bench/scenes/flock"{2d,3d}.xml "$scratch"
cd "$scratch"
echo '{"type": "module"}' >package.json
quietly npm install --offline --no-audit --no-fund "$packed"
ln -s "$package"/node_modules/{playwright-core,pngjs,three,yuka} node_modules
if [[ $1 == --bench ]]; then
  node bench.js
  exit
fi

need chromium
"$package/node_modules/.bin/tsc" --noEmit --strict --target es2022 --module nodenext tests/types.ts
cp "$root/apps/studio/page/tests/support/browser.js" tests
VELD=$veld PACKED=$packed MANUAL=$root/docs/javascript.md node --test --test-reporter=spec tests/*.test.js
