"""The tables, written out from the rules and not from the rulebook files."""

TEMPERS = ["impetuous", "valiant", "normal", "shaken", "frightened", "panicked"]
PLAIN = ["fight", "fight", "flight", "flight", "freeze", "freeze"]
WRINKLE_B = {
    "impetuous": "fight",
    "valiant": "freeze",
    "frightened": "freeze",
    "panicked": "flight",
}
WRINKLE_C = {
    "impetuous": "charge charge charge charge charge charge",
    "valiant": "charge charge yield charge stand-fast charge",
    "normal": "charge charge yield yield stand-fast stand-fast",
    "shaken": "attack attack withdraw withdraw hold hold",
    "frightened": "attack retreat retreat retreat pinned pinned",
    "panicked": "again again rout rout surrender surrender",
}
RESULT = {
    **dict.fromkeys(["charge", "attack", "berserk"], "fight"),
    **dict.fromkeys(["yield", "withdraw", "retreat", "rout"], "flight"),
    **dict.fromkeys(["stand-fast", "hold", "pinned", "surrender"], "freeze"),
}
COLUMNS = ["contact", "outnumbered", "wounded", "half"]
CHART = {
    1: ["runs-away", "switches", "surrenders", "switches"],
    2: ["runs-away", "switches", "surrenders", "runs-away"],
    3: ["no-effect", "runs-away", "runs-away", "runs-away"],
    4: ["no-effect", "no-effect", "runs-away", "runs-away"],
    5: ["no-effect", "no-effect", "no-effect", "runs-away"],
    6: ["no-effect", "no-effect", "no-effect", "no-effect"],
}
ATTITUDES = ["untrustworthy", "ulterior motive", "mediocre", "honest", "reliable", "fanatic"]


def called(total, holding):
    row = CHART[min(max(total, 1), 6)]
    if "contact" in holding and row[0] == "no-effect":
        return "no-effect"
    cells = [cell for column, cell in zip(COLUMNS, row, strict=True) if column in holding]
    for result in ("switches", "surrenders", "runs-away"):
        if result in cells:
            return result
    return "no-effect"
