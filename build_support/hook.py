"""The wheel's build hook: prepare the units and the rules, and compile the hot modules where there is a C compiler.

NUMUNITS_COMPILE=0 builds a pure-Python wheel at once. NUMUNITS_COMPILE=1 makes a failed compilation an error.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PREPARE = """
from numunits.lexicon.cache import write_cache
from numunits.loading.rule_files import prepare_rules

write_cache("tables/units.cache")
prepare_rules(".")
"""


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="numunits-build-")
        if version == "editable":  # it must follow the source as that changes
            return
        folder = Path(self._scratch.name)
        for part in ("numunits", "rules", "tables", "stubs"):
            shutil.copytree(Path(self.root, part), folder / part, ignore=shutil.ignore_patterns("__pycache__"))
        subprocess.run([sys.executable, "-c", _PREPARE], cwd=folder, check=True)
        for path in folder.glob("*/*.cache"):
            build_data["force_include"][str(path)] = f"numunits/{path.relative_to(folder).as_posix()}"
        if os.environ.get("NUMUNITS_COMPILE") != "0" and self._compile(folder):
            for path in folder.rglob(f"*{EXTENSION_SUFFIXES[0]}"):
                if path.relative_to(folder).parts[0] == "numunits":
                    build_data["force_include"][str(path)] = path.relative_to(folder).as_posix()
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()

    def _compile(self, folder: Path) -> bool:
        command = [sys.executable, str(Path(__file__).with_name("compile.py"))]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
        if run.returncode and os.environ.get("NUMUNITS_COMPILE") == "1":
            raise RuntimeError(f"compilation failed:\n{run.stdout[-4000:]}\n{run.stderr[-4000:]}")
        if run.returncode:
            self.app.display_warning(f"numunits is built as pure Python: {run.stderr.strip()[-300:]}")
        return not run.returncode
