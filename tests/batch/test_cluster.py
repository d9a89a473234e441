"""A real Dask scheduler and two worker processes. Every socket is bound to the loopback address."""

import gzip
import json
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.integration

NUMUNITS = [sys.executable, "-m", "numunits"]
NODE = """
import asyncio, sys
from distributed import Scheduler, Worker

async def serve(address=None):
    local = {"host": "127.0.0.1", "port": 0, "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    async with Worker(address, nthreads=1, **local) if address else Scheduler(**local) as node:
        print(node.address, flush=True)
        await node.finished()

asyncio.run(serve(*sys.argv[1:]))
"""


class Cluster:
    def __init__(self):
        self.nodes = []

    def start(self, *arguments):
        self.nodes.append(subprocess.Popen([sys.executable, "-c", NODE, *arguments], stdout=subprocess.PIPE, text=True))
        address = self.nodes[-1].stdout.readline().strip()
        assert address.startswith("tcp://127.0.0.1:")
        return address


@pytest.fixture
def cluster():
    cluster = Cluster()
    try:
        cluster.address = cluster.start()
        cluster.start(cluster.address)
        cluster.start(cluster.address)
        yield cluster
    finally:
        for node in cluster.nodes:
            node.kill()
            node.communicate()


def start_until_a_shard_is_done(command, folder):
    process = subprocess.Popen(command, stdout=subprocess.PIPE)
    while not [path for path in folder.glob("*.partial/*/shard-*") if "." not in path.name]:
        assert process.poll() is None
        time.sleep(0.01)
    return process


def test_a_worker_and_then_the_client_are_killed_midway(cluster, sums, tmp_path):
    source, output = sums(8000), tmp_path / "out.jsonl"
    command = [*NUMUNITS, "verify", source, "-o", output, "--json", "--scheduler", cluster.address]
    process = start_until_a_shard_is_done(command, tmp_path)
    cluster.nodes[-1].kill()
    assert not output.exists()
    assert json.loads(process.communicate(timeout=600)[0])["outcomes"]["wrong"] == len(range(0, 8000, 7))
    whole = output.read_bytes()
    rows = map(json.loads, whole.splitlines())
    assert [(row["id"], row["nu_line"]) for row in rows] == [(n, n + 1) for n in range(8000)]

    output.unlink()
    process = start_until_a_shard_is_done(command, tmp_path)
    process.kill()
    process.communicate()
    assert 0 < json.loads(subprocess.run(command, stdout=subprocess.PIPE, timeout=600).stdout)["resumed"] < 8000
    assert output.read_bytes() == whole


def test_other_formats_and_votes_give_what_one_machine_gives(cluster, sums, tmp_path):
    import pyarrow.json
    import pyarrow.parquet

    lines = sums(600)
    (tmp_path / "in.jsonl.gz").write_bytes(gzip.compress(lines.read_bytes() + b"{broken\n"))
    pyarrow.parquet.write_table(pyarrow.json.read_json(lines), tmp_path / "in.parquet", row_group_size=250)
    for job in (["verify", "in.jsonl.gz"], ["verify", "in.parquet"], ["vote", "sums.jsonl", "--group-by", "id"]):
        subprocess.run([*NUMUNITS, *job, "-o", "here.csv"], cwd=tmp_path)
        subprocess.run([*NUMUNITS, *job, "-o", "there.csv", "--scheduler", cluster.address], cwd=tmp_path, timeout=600)
        assert (tmp_path / "there.csv").read_bytes() == (tmp_path / "here.csv").read_bytes()
        (tmp_path / "there.csv").unlink()


def test_the_figures_of_samples_are_those_of_one_machine(cluster, tmp_path):
    def printed(*arguments):
        done = subprocess.run([*NUMUNITS, *arguments, "--json"], cwd=tmp_path, capture_output=True, timeout=600)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout), (tmp_path / "out.csv").read_bytes()

    for name, step in (("a.jsonl", 3), ("b.jsonl", 5)):  # a question's samples fall in different shards
        rows = [
            {"id": n % 100, "response": f"{n % 100} + 1 = {n % 100 + 1 + (n % step == 0)}", "ok": 1, "pad": "x" * 900}
            for n in range(400)
        ]
        (tmp_path / name).write_text("".join(json.dumps(row | {"gold": row["id"] + 1}) + "\n" for row in rows))
    (tmp_path / "golds.csv").write_text("id,gold\n" + "".join(f"{n},{n + 1}\n" for n in range(101)))
    for job, sign in [
        (["grade", "a.jsonl", "b.jsonl", "--against", "ok"], "verified maj@4"),
        (["grade", "a.jsonl", "--gold-file", "golds.csv"], "has no response"),
        (["compare", "a.jsonl", "b.jsonl"], "gained"),
    ]:
        here = printed(*job, "-o", "out.csv")
        assert sign in str(here[0])
        assert printed(*job, "-o", "out.csv", "--scheduler", cluster.address) == here
