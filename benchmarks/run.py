"""Every speed target, measured in one run. `make bench ONLY="odds page"` runs some of them."""

import compileall
import os
import platform
import sys
import tempfile

import morale
from benchmarks import club, forecast, limits, odds, page, pocket, scale

BENCHMARKS = {
    "odds": odds.against_peers,
    "simulate": forecast.against_a_plain_loop,
    "advise": forecast.advice,
    "start": scale.start_up,
    "growth": scale.growth,
    "log": scale.long_log,
    "page": page.actions,
    "idle": club.idle_phones,
    "rush": club.rush_for_advice,
    "campaign": club.campaign,
    "app": pocket.app,
    "limits": limits.refusals,
}


def main(names):
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    # As an installer would, so that our start-up is timed as the peers' is.
    compileall.compile_dir(os.path.dirname(morale.__file__), quiet=1)
    missed = 0
    for name in names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as home:
            os.environ["MORALE_HOME"] = home
            for what, value, unit, comparison, target in BENCHMARKS[name]():
                holds = value >= target if comparison == ">=" else value <= target
                missed += not holds
                verdict = f"{comparison} {target:<5g} {'ok' if holds else 'MISSED'}"
                print(f"{what:<58}{value:>8.2f} {unit:<3} {verdict}", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
