"""Forecasts are worked out once, one at a time, and only for as long as someone waits."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import morale
from morale.forecast import progress
from morale.web.forecasts import MOST_WAITING, Forecasts
from morale.web.request import Busy, Response
from tests.kit import battle


def run(coroutine):
    """In a thread of its own: the browser tests keep a loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, coroutine).result()


def never():
    return asyncio.Event().wait()


def test_like_requests_share_one_answer_and_unlike_ones_take_turns():
    running, seen = [], []

    def work():
        running.append(1)
        time.sleep(0.01)
        seen.append(len(running))
        running.pop()
        return Response.json({})

    async def ask(desk):
        await asyncio.gather(*(desk.answer(n % 3, work, never()) for n in range(12)))
        await desk.answer(0, work, never())

    run(ask(Forecasts()))
    assert seen == [1, 1, 1]


def test_one_that_nobody_waits_for_is_stopped_and_too_many_are_refused():
    stopped = threading.Event()

    def endless():
        try:
            while True:
                progress.report(0.25)
                time.sleep(0.001)
        finally:
            stopped.set()

    async def ask(desk):
        gone = asyncio.Event()
        asking = asyncio.gather(
            *(desk.answer(n, endless, gone.wait()) for n in range(MOST_WAITING))
        )
        while desk.progress(0) != 0.25:
            await asyncio.sleep(0.001)
        with pytest.raises(Busy):
            await desk.answer("another", endless, never())
        gone.set()
        assert await asking == [None] * MOST_WAITING
        assert await desk.answer("next", lambda: Response.json(1), never()) == Response.json(1)

    run(ask(Forecasts()))
    assert stopped.wait(10)


def test_advice_reports_its_progress_from_start_to_end():
    steps = []
    with progress.watching(steps.append):
        battle("name,side,count,role\nH,A,3,hireling\nT,B,3,").advise("A", pay=True, seed=77)
    assert steps == sorted(steps)
    assert (steps[0] < 0.05, steps[-1]) == (True, pytest.approx(1, abs=0.01))


def test_advice_is_afresh_for_a_battle_that_has_moved_on(site):
    site.begin(paste="name,side,count,role\nH,A,3,hireling\nT,B,3,")
    first = site.json("/api/advise?side=A")
    assert site.json("/api/advise?side=A&progress") == {"progress": 1}
    site.json("/api/act", {"do": "down", "figures": "2 T"})
    assert site.json("/api/advise?side=A")["win_if_never"] < first["win_if_never"] / 2


def test_the_solo_opponent_thinks_while_others_can_write(cli):
    sides = "".join(f"H{n},S{n},hireling\n" for n in range(34))
    cli("new x - --opponent S0", f"name,side,role\n{sides}")
    game, thoughts = morale.open_battle(), []

    def would_call(_, side):
        if not thoughts:
            morale.open_battle().set("H1", notes="written meanwhile")
        thoughts.append(side)
        return False

    game.services = game.services._replace(would_call=would_call)
    assert game.next().status.turn == 1
    assert len(thoughts) == 2 * 33  # once, and once more since the battle had moved on
