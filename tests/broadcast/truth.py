"""Whether a remark is true of a game's frames, judged without the code that made it."""

from games.engine.cards import RANK


def _needs_buried(frame, card, depth):
    board = frame["board"]
    return (
        RANK[card] - 1 in board["foundations"][card[1]]
        and board["waste"][::-1].index(card) == depth
        and not any(card in column["up"] for column in board["columns"])
    )


_HOLDS = {
    "clear_run": lambda frame: frame["can_finish"],
    "all_turned_up": lambda frame: frame["progress"]["hidden"] == 0,
    "stock_out": lambda frame: frame["progress"]["stock"] == 0,
    "column_emptied": lambda frame: any(not column["up"] for column in frame["board"]["columns"]),
    "half_home": lambda frame: frame["progress"]["home"] >= 52,
}


def is_true(remark, frames, odds_at):
    code, seq, frame = remark["code"], remark["seq"], frames[remark["seq"]]
    if code == "favourite":
        return odds_at(remark["elapsed_ms"])[0]["game"] == remark["game"]
    if frame["elapsed_ms"] != remark["elapsed_ms"]:
        return False
    if code == "buried":
        return _needs_buried(frame, remark["card"], remark["figure"])
    holds = _HOLDS.get(code, lambda it: it["status"] == code)
    return holds(frame) and not any(map(holds, frames[:seq]))
