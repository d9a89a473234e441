import subprocess
import sys

PROGRAM = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
import numunits as nu

SYSTEMS = [None, *"modern hk tw 1915 1930 classical qin han tang song ming qing us uk upper-scale".split()]
TEXTS = ["一斤二两 and 2 tons", "3-5 gallons at $4 per hour", "汉代三时 + 5分", r"$3\\text{ km}$ on 3/4/2024"]
workers = int(sys.argv[1])
together = threading.Barrier(workers)
sys.setswitchinterval(1e-5)

def read(system):
    together.wait(60)
    return [nu.normalize(text, to, system).to_dict() for text in TEXTS for to in ("si", "digits")]

with ThreadPoolExecutor(workers) as pool:
    for results in pool.map(read, SYSTEMS):
        print(ascii(results))
"""


def results_of(workers):
    command = [sys.executable, "-X", "utf8", "-", str(workers)]
    done = subprocess.run(command, input=PROGRAM.encode(), capture_output=True, check=True, timeout=120)
    return done.stdout.splitlines()


def test_sixteen_threads_from_a_cold_start_agree_with_one():
    alone = results_of(1)
    assert len(alone) == 16
    assert len(set(alone)) > 8  # the systems do differ
    assert results_of(16) == alone
