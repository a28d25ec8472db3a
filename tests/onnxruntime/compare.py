"""compare.py PROGRAM FOLDER [MODEL...] sets Veld beside onnxruntime, on those models or on all
that exporters.py writes in the folder. It also has onnxruntime run what Veld saves of each."""

import contextlib
import io
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

ROWS = 200
TOLERANCE = 1e-5


def exported(folder):
    from exporters import MODELS

    for name, export in MODELS.items():
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            export(folder / f"{name}.onnx")
        yield folder / f"{name}.onnx"


def run_reference(file, output, rows):
    """Each row is the inputs end to end. Those that it does not reach get zeros."""
    session = onnxruntime.InferenceSession(file)
    results = []
    for row in rows:
        feed = {}
        for port in session.get_inputs():
            kind = np.float64 if "double" in port.type else np.float32
            feed[port.name] = np.zeros(shape_of(port), kind)
            size = min(feed[port.name].size, len(row))
            feed[port.name].flat[:size], row = row[:size], row[size:]
        [result] = session.run([output], feed)
        results.append(list(result[0].values()) if isinstance(result, list) else result.ravel())
    return np.array(results, float)


def shape_of(port):
    return [length if isinstance(length, int) else 1 for length in port.shape]


def difference(program, file, copy, output, chosen):
    ports = onnxruntime.InferenceSession(file).get_inputs()
    width = sum(np.prod(shape_of(port)) for port in ports if port.name != "state_ins")
    rows = np.random.default_rng(1).normal(size=(ROWS, width)).astype(np.float32)
    text = " ".join(map(str, rows.flat))
    done = subprocess.run(
        [program, file, copy, *chosen], input=text, text=True, capture_output=True
    )
    if done.returncode != 0:
        raise ValueError(done.stderr.strip())
    ours = np.loadtxt(io.StringIO(done.stdout), ndmin=2)
    onnx.checker.check_model(copy, full_check=True)
    theirs = [run_reference(file, output, rows), run_reference(copy, "outputs", rows)]
    if any(one.shape != ours.shape for one in theirs):
        raise ValueError(f"the shape is {ours.shape}, not {theirs[0].shape}")
    return np.abs(np.array(theirs) - ours).max()


def choices_in(file):
    """The output that Veld should take by default, and then one more by name."""
    ports = onnxruntime.InferenceSession(file).get_outputs()[:2]
    if "label" in ports[0].name:
        ports.reverse()
    others = [port.name for port in ports[1:] if "string" not in port.type]
    return [(ports[0].name, [])] + [(name, [name]) for name in others if name != "state_outs"]


def main(program, folder, *given):
    onnxruntime.set_default_logger_severity(3)
    folder, failures, worst, count = Path(folder), 0, 0, 0
    for count, file in enumerate(map(Path, given) if given else exported(folder), 1):
        for output, chosen in choices_in(file):
            try:
                off = difference(program, file, folder / "copy.onnx", output, chosen)
                worst = max(worst, off)
                if not off <= TOLERANCE:
                    raise ValueError(f"it is off by {off:.1e}")
            except ValueError as error:
                failures += 1
                print(f"{file.name}, {output}: {error}")
    print(f"{count} models, {failures} failures; the largest difference is {worst:.1e}")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
