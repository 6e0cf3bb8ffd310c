import os
import subprocess
import time
from statistics import median


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*works, rounds=5):
    """Each work's median time, taken in turns so that drift falls on all alike."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [median(each) for each in zip(*times, strict=True)]


def process(*command):
    """Run a command to its end. Gives its output, and its peak memory in MB (on Linux)."""
    child = subprocess.Popen(command, stdout=subprocess.PIPE)
    with child.stdout:
        output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = status
    assert status == 0, command
    return output, usage.ru_maxrss / 1000
