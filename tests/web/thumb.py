"""Using the page as a player does."""

import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def button(page, name, exact=False):
    return page.get_by_role("button", name=name, exact=exact).first


def tap(page, name, exact=False):
    button(page, name, exact).click()


def unfold(page, name):
    page.locator("summary", has_text=name).first.click()


def hit(page, name, hits):
    tap(page, f"{name} hit points")
    tap(page, str(hits), exact=True)


def fit_for_all(page):
    """No serious axe violation, no sideways scroll, and no target under 44 px; light and dark."""
    page.wait_for_function("() => !document.querySelector('.pending, [aria-disabled]')")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        violations = Axe().run(page).response["violations"]
        serious = [v for v in violations if v["impact"] in ("serious", "critical")]
        assert not [(v["id"], v["nodes"][0]["html"], v["nodes"][0]["any"]) for v in serious]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not page.evaluate(
        """[...document.querySelectorAll("button, summary, select, a, .tick")]
            .filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44)
            .map((e) => e.outerHTML)"""
    )


def spot(locator):
    """Where the control is, once it can be tapped."""
    locator.click(trial=True)
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drum(page, spots, gap):
    """Tap these places in turn, without looking at what is there by then."""
    for x, y in spots:
        began = time.monotonic()
        page.mouse.click(x, y)
        page.wait_for_timeout(max(0, 1000 * (began + gap - time.monotonic())))


def keys(page, faces):
    """Where these faces are on the keypad."""
    spots = {face: spot(page.locator(f'[data-face="{face}"]')) for face in sorted(set(faces))}
    return [spots[face] for face in faces]


def all_sent(page):
    expect(page.locator("#sending")).to_be_empty(timeout=30_000)
