"""Writes the generated files, or with --check compares them with what it would write."""

import argparse
import difflib
import sys
from pathlib import Path

from . import csharp, javascript, python_coverage
from .api import Unsupported
from .headers import parse

ROOT = Path(__file__).resolve().parents[2]
BANNER = "// Generated from include/veld/veld.h by `./dev bindings`. Do not edit."


def update(name: str, lines: list[str], check: bool) -> list[str]:
    """Returns the problems, which only a check can have."""
    file = ROOT / name
    old = file.read_text(encoding="utf-8") if file.exists() else ""
    new = "\n".join([BANNER, *lines, ""])
    if old == new:
        return []
    if check:
        diff = difflib.unified_diff(
            old.splitlines(), new.splitlines(), name, name, n=1, lineterm=""
        )
        return ["\n".join([f"{name} is out of date; run ./dev bindings", *diff])]
    file.write_text(new, encoding="utf-8")
    print(f"Wrote {name}")
    return []


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bindings", description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a file is out of date")
    check = parser.parse_args().check
    try:
        api = parse(ROOT / "include")
        files = csharp.generate(api) | javascript.generate(api)
        files |= python_coverage.generate(api, ROOT / "bindings/python/veld")
    except Unsupported as error:
        print(error, file=sys.stderr)
        return 1
    problems = [problem for name, lines in files.items() for problem in update(name, lines, check)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
