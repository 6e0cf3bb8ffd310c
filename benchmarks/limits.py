import os
from pathlib import Path

from benchmarks.measure import seconds
from tests.test_bad_input import PAST_THE_LIMITS, under_a_memory_cap


def refusals():
    path = Path(os.environ["MORALE_HOME"], "input.txt")
    for name, (command, make, _) in PAST_THE_LIMITS.items():
        path.write_bytes(make())
        time = seconds(lambda command=command: under_a_memory_cap(command, path))
        yield f"refusal under a 1 GB cap: {name}", time, "s", "<=", 2
