import os
import subprocess
import sys

PROGRAM = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
import numunits as nu

SYSTEMS = [None, *"modern hk tw 1915 1930 classical qin han tang song ming qing us uk upper-scale".split()]
TEXTS = ["一斤二两 and 2 tons", "3-5 gallons at $4 per hour", "汉代三时 + 5分", r"$3\\text{ km}$ on 3/4/2024"]
WORKING = "1斤 = 16两\\n1 gallon = 8 pints, so 2 gallons = 18 pints.\\nLet x = 2. Then 3x = 6, and 91 is prime."
CALLS = [
    lambda system: [nu.normalize(text, to, system).to_dict() for text in TEXTS for to in ("si", "digits")],
    lambda system: nu.verify(WORKING, system=system).to_dict(),
    lambda system: nu.grade("答案是500克", "1斤", system=system).to_dict(),
    lambda system: nu.repair(WORKING, system=system).to_dict(),
    lambda system: nu.convert("ln(2) × 3尺", "m", system).to_dict(),
    lambda system: nu.solve("2斤 = ?两", system).to_dict(),
    lambda system: nu.to_words(nu.parse_number("三兆", system), "zh"),
]
workers = int(sys.argv[1])
together = threading.Barrier(workers)
sys.setswitchinterval(1e-5)

def read(system):
    first = SYSTEMS.index(system) % len(CALLS)  # so that the threads import different parts at once
    together.wait(60)
    return [call(system) for call in CALLS[first:] + CALLS[:first]]

with ThreadPoolExecutor(workers) as pool:
    for results in pool.map(read, SYSTEMS):
        print(ascii(results))
"""


def results_of(workers, cache):
    command = [sys.executable, "-X", "utf8", "-", str(workers)]
    environment = {**os.environ, "NUMUNITS_CACHE_DIR": str(cache)}
    done = subprocess.run(command, input=PROGRAM.encode(), capture_output=True, env=environment, timeout=300)
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    return done.stdout.splitlines()


def test_sixteen_threads_from_a_cold_start_agree_with_one(tmp_path):
    together = results_of(16, tmp_path)
    alone = results_of(1, tmp_path)
    assert len(alone) == 16
    assert len(set(alone)) > 8  # the systems do differ
    assert together == alone
