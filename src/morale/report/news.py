"""What an action has brought about, beyond what was asked for."""

from morale.battle.naming import name_ranges
from morale.report.shown import FigureStatus, Status


def news(before: Status, after: Status) -> list[str]:
    """Who has fallen or got up, and which conditions have come to hold."""
    was = {figure.id: figure.state for figure in before.figures}
    moved = [f for f in after.figures if was.get(f.id, f.state) != f.state]
    held = {(side.id, name) for side in before.sides for name in side.conditions}
    lists = {
        "Down": name_ranges(figure.name for figure in moved if figure.state == "down"),
        "Up again": name_ranges(figure.name for figure in moved if was[figure.id] == "down"),
    }
    lines = [f"{what}: {who}." for what, who in lists.items() if who]
    for side in after.sides:
        conditions = zip(side.conditions, side.words, strict=True)
        if fresh := [
            w for name, w in conditions if (side.id, name) not in held and name != "contact"
        ]:
            lines.append(f"{side.name}: {', '.join(fresh)}.")
    causes = {figure.id: figure.because for figure in before.figures}
    changes: dict[str, list[FigureStatus]] = {}
    for figure in after.figures:
        was_loose = bool(causes.get(figure.id, figure.because))
        if figure.because and not was_loose:
            changes.setdefault(f"{figure.because}, so the autopilot takes", []).append(figure)
        elif was_loose and figure.in_the_fight and not figure.breakdown:
            changes.setdefault("Back in command:", []).append(figure)
    return lines + [f"{what} {after.name_all(who)}." for what, who in changes.items()]
