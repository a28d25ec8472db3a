"""Has CMake build the native part of the Python package. It takes CMAKE_ARGS too."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pybind11
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        folder = str(ROOT / "build" / "python")
        package = str(Path(self.get_ext_fullpath(extension.name)).resolve().parent)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))
        options = ["-DVELD_PYTHON=ON", "-DVELD_STUDIO=OFF", "-DVELD_CLI=OFF", "-DVELD_C=OFF"]
        options += [f"-DPython_EXECUTABLE={sys.executable}", "-DCMAKE_BUILD_TYPE=Release"]
        options += [f"-Dpybind11_DIR={pybind11.get_cmake_dir()}"]
        options += shlex.split(os.environ.get("CMAKE_ARGS", ""))
        for arguments in (
            ["-S", str(ROOT), "-B", folder, *options],
            ["--build", folder, "--config", "Release", "--target", "veld_python", "-j", jobs],
            [
                "--install",
                folder,
                "--config",
                "Release",
                "--component",
                "python",
                "--prefix",
                package,
            ],
        ):
            subprocess.run(["cmake", *arguments], check=True)


setup(
    version=re.findall(r"project\(veld VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("veld._core", [])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build/wheel"}},
)
