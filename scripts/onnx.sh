#!/usr/bin/env bash
# onnx.sh [MODEL...] compares Veld's outputs with onnxruntime's, for those models, or for those that
# scikit-learn, PyTorch, Stable-Baselines3 and Keras export. It needs micromamba.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

from_conda_forge onnx python=3.12 'onnxruntime=*=*cpu*' onnx onnxscript scikit-learn skl2onnx \
  pytorch-cpu stable-baselines3 keras
make_scratch
PYTHONDONTWRITEBYTECODE=1 "$conda/bin/python" "$root/tests/onnxruntime/compare.py" \
  "$root/build/release/bin/onnx_evaluate" "$scratch" "$@" 2>"$scratch/log" ||
  fail "the comparison failed. $(tail -n 20 "$scratch/log")"
