"""Data loaders fork while reward threads run, and the child must still work."""

import os
import subprocess
import sys

import pytest

# The alarm only turns a child that hangs into one that fails.
SCRIPT = """
import logging  # as any trainer has; its own fork hook complains if it is first imported while a fork waits
import os, signal, sys, threading, time
import numunits as nu

def work(n):
    assert nu.verify(f"ln({n}) + sin({n}) = 0.123 km").verdict != "ok"
    assert nu.grade("It is 3000 m.", question="3 km = ? m").correct
    assert nu.to_words(n, "zh") and nu.to_words(n) and nu.parse_number("三十", system="han") == 30
    assert nu.certify(f"exp({n}) = 1")

def keep_working():
    for n in range(2, 10**9):
        work(n % 900 + 2)

if sys.argv[1] == "warm":
    work(2)
for _ in range(4):
    threading.Thread(target=keep_working, daemon=True).start()
for _ in range(int(sys.argv[2])):
    time.sleep(0.03)
    child = os.fork()
    if not child:
        signal.alarm(60)
        work(7)
        os._exit(0)
    if os.waitpid(child, 0)[1]:
        os._exit(1)
os._exit(0)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.parametrize(("start", "forks"), [("cold", 3), ("warm", 10)])
def test_a_child_forked_among_busy_threads_works(start, forks):
    result = subprocess.run([sys.executable, "-c", SCRIPT, start, str(forks)], capture_output=True, text=True)
    assert (result.returncode, "Traceback" in result.stderr) == (0, False), result.stderr


# Python imports some modules unasked, such as a codec, so the imports are watched rather than looked for in the source.
WATCHED = """
import sys
import numunits as nu
from numunits.threads import LOCK

class Watcher:
    def find_spec(self, name, path, target):
        if not LOCK._is_owned():
            print(name)

sys.meta_path.insert(0, Watcher())
text = "All cats purr. 6 х 7 = 48, sin(1) + ln(2) = 0.1 km, 细辛三分，十二乘三等于三十五。$x^2 = 4$"
for call in (nu.verify, nu.normalize, nu.repair, nu.certify, nu.perturb):
    call(text)
nu.verify(text)._repr_html_()
nu.vote([text, text]), nu.grade(text, "x + 1"), nu.grade(text, question="3 km = ? m"), nu.convert("3 km", "m")
nu.to_words(12), nu.to_words(12, "zh"), nu.to_words(12, style="ordinal"), nu.parse_number("三十", system="han")
nu.registry().Quantity("3 km").to("m")
"""


def test_nothing_is_imported_without_the_lock_that_a_fork_waits_for():
    assert subprocess.check_output([sys.executable, "-X", "utf8", "-c", WATCHED], text=True).split() == []
