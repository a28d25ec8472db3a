#!/usr/bin/env bash
# csharp.sh BUILD compiles the C# bindings with Mono, and tests them on that build's library.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need mono-mcs gendarme
folder=$(realpath "$1")
export LD_LIBRARY_PATH=$folder/bindings/c
make_scratch
cd "$root"
shopt -s globstar
runtime=(bindings/csharp/Runtime/**/*.cs)
compile() { mcs -langversion:7.2 -unsafe -debug -warn:4 -warnaserror "$@"; }

# program NAME SOURCE...
program() { compile -out:"$scratch/$1.exe" -r:"$scratch/Veld.dll" "${@:2}"; }

if grep -nE '.{101}' bindings/csharp/**/*.cs tests/csharp/**/*.cs; then fail "those lines are too long"; fi
compile -target:library -out:"$scratch/Veld.dll" -doc:"$scratch/Veld.xml" -nowarn:1591 "${runtime[@]}"
quietly gendarme --config tests/csharp/gendarme.xml --severity all --confidence all "$scratch/Veld.dll"
compile -target:library -out:"$scratch/Unity.dll" -define:UNITY_5_3_OR_NEWER "${runtime[@]}" \
  bindings/csharp/Samples~/**/*.cs tests/csharp/unity/*.cs

program tests tests/csharp/*.cs
hash=$("$folder/bin/veld" run scenes/savanna.xml --steps 300 | sed -nE 's/^Hash ([0-9a-f]+).*/\1/p')
mono --debug "$scratch/tests.exe" "$hash"

# Each block of C# in the manual is a program, which runs among the scenes.
awk -v to="$scratch/example" '/^```/ { inside = /csharp/; count += inside; next }
  inside { print > (to count ".cs") }' docs/c.md
for example in "$scratch"/example*.cs; do
  program example "$example"
  (cd scenes && quietly mono "$scratch/example.exe")
done
