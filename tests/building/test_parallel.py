import os
import signal
import subprocess
import sys

from citegraph.building import BYTES_WORTH_TWO_CORES
from tests.conftest import ROOT
from tests.corpora import snapshot, write_scan

# In a process of its own, since the test runner's threads rule out a fork.
PRELUDE = """
import os, time
from citegraph.parallel import TwoCores
cores = TwoCores()
pause = lambda: time.sleep(0.5)  # leaves the second task to the child
os.sched_getaffinity = lambda _: {0, 1}
parent = os.getpid()
"""


def run(code):
    command = [sys.executable, "-c", PRELUDE + code]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)


def test_the_second_task_runs_in_a_child():
    done = run("print(cores.both(pause, os.getpid)[1] == parent)")
    assert (done.stdout, done.stderr) == ("False\n", "")


def test_results_keep_their_order():
    done = run("print(cores.map(lambda n: n * n, range(1001)) == [n * n for n in range(1001)])")
    assert (done.stdout, done.stderr) == ("True\n", "")


def test_an_error_is_raised_once_in_the_caller():
    done = run("cores.both(pause, lambda: 1 / 0)")
    assert (done.returncode, done.stderr.count("ZeroDivisionError")) == (1, 1)


def test_a_killed_child_costs_only_time():
    task = f"lambda: os.getpid() == parent or os.kill(os.getpid(), {signal.SIGKILL:d})"
    assert run(f"print(cores.both(pause, {task})[1])").stdout == "True\n"


def test_the_child_is_ended_when_the_caller_fails():
    failing = "cores.both(lambda: pause() or 1 / 0, lambda: time.sleep(600))"
    assert "ChildProcessError" in run(f"try: {failing}\nfinally: os.wait()").stderr


def test_one_core_and_two_write_the_same_bytes(tmp_path, citegraph):
    for n in range(40):
        cited = [f"Jailbreak attacks, part {n % step}" for step in (7, 11, 13)]
        write_scan(tmp_path, f"p{n}", f"Study number {n}", cited, red_flags=["No error bars"])
    with next((tmp_path / "scans").rglob("*.json")).open("a") as scan:
        scan.write(" " * BYTES_WORTH_TWO_CORES)
    core = {min(os.sched_getaffinity(0))}
    build = ("build", "scans", "--offline", "--out")
    assert citegraph(*build, "one", preexec_fn=lambda: os.sched_setaffinity(0, core)).stderr == ""
    assert citegraph(*build, "two").stderr == ""
    assert snapshot(tmp_path / "one") == snapshot(tmp_path / "two")
