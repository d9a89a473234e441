import os
import subprocess
import sys

# Python puts off freeing an object that lies 50 deep, and writes to a header that the object must then have.
FREES_DEEP_TREES = """
import numunits as nu
for text in ("1 km + " * 300 + "1 m = 2 m", "(" * 40 + "3分2两" + " + 1)" * 40 + " = 2", "x\\n" * 300):
    nested = nu.normalize(text)
    for _ in range(60):
        nested = [nested, nu.normalize("5 km")]
    del nested
    nu.verify(text)
"""


def test_freeing_deep_structures_corrupts_no_memory():
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", FREES_DEEP_TREES],
        env={**os.environ, "PYTHONMALLOC": "debug"},
        capture_output=True,
    )
    assert run.returncode == 0, run.stderr[-500:]
