import subprocess
import sys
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
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def megabytes(*command):
    """Peak memory, on Linux. A child's peak starts from its parent's, so that is kept small."""
    launcher = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(process(sys.executable, "-S", "-c", launcher, *command)) / 1000
