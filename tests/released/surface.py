"""The public surface of `calc` as plain data, so that a release can be compared with today.

`python -m tests.released.surface` prints it. The file beside this one holds the last release's.
"""

import inspect
import json

import calc

RULES = [
    (4, 4, 3, ["101"], []),
    (4, 4, 13, ["101"], []),
    (5, 5, 3, [], []),
    (3, 6, 5, [], ["11"]),
    (4, 6, 5, ["101"], ["11"]),
    (6, 4, 5, ["101"], ["101"]),
    (10, 10, 20, ["101"], []),
]


def results():
    """One of each kind of value that a public call returns."""
    game, policy, table = calc.Game.no_101(), calc.policies.safest(2), calc.Table(seed=1)
    position, run = game.after("A1"), calc.bankroll(game, policy, rounds=3)
    table.start(10)
    table.reveal("A1")
    done = table.bank() if table.active else table.history()[0]
    table.set_rtp("95%")
    report, published = calc.audit("1.09 1.24 1.43", mines=3), calc.published_table()
    return {
        "game": game,
        "rules": game.rules,
        "pricing": game.pricing,
        "position": position,
        "cell": position["B1"],
        "board": game.rules.board(0),
        "ladder": calc.Ladder(),
        "rung": calc.Ladder()[1],
        "sheet": calc.Ladder().table(),
        "policy": policy,
        "optimum": calc.best_policy(game),
        "evaluation": calc.evaluate(game, policy),
        "simulation": calc.simulate(game, policy, 10, seed=1),
        "bankroll": run,
        "spread": run.fan[0],
        "published": published,
        "published row": published.rows[0],
        "table": table,
        "history": table.history(),
        "round": done,
        "replay": done.verify(),
        "transfer": table.ledger()[0],
        "log entry": table.log()[0],
        "audit": report,
        "audited rung": report.best,
        "verification": calc.verify_draw("stake", "a", "b", 1, 3),
        "chart": calc.charts.quotes(position),
        "gallery": calc.gallery(position),
    }


def parameters(value):
    """[name, kind, default] for each argument; None if `value` is not a function or a class."""
    if not (inspect.isroutine(value) or inspect.isclass(value)):
        return None
    try:
        listed = inspect.signature(value).parameters.values()
    except ValueError:
        return None
    return [
        [p.name, p.kind.name, "required" if p.default is p.empty else repr(p.default)]
        for p in listed
    ]


def members(value):
    built_in = {
        name for kind in (list, tuple, dict) if isinstance(value, kind) for name in dir(kind)
    }
    names = (name for name in dir(value) if name[0] != "_" and name not in built_in)
    return {name: parameters(getattr(value, name)) for name in names}


def namespaces():
    return {"calc": calc, "calc.policies": calc.policies, "calc.charts": calc.charts, **results()}


def numbered_boards(arguments):
    rules = calc.Rules(*arguments)
    last = rules.count(["B1"]) - 1
    return {
        "plain": [list(rules.board(n).mines) for n in (0, last // 3, last)],
        "B1 safe": [list(rules.board(n, ["B1"]).mines) for n in (0, last // 3, last)],
        "sampled": [list(board.mines) for board in rules.sample(2, seed=7)],
    }


def positions():
    ruled = calc.Rules(5, 6, 4, ["101", "11"], ["101"])
    priced = calc.Pricing("97.5%", "2500.5", "half_even", "ladder", "clip", 3)
    return [
        calc.Game.no_101().after(),
        calc.Game.no_101(5).after("A1", "D4", "B2"),
        calc.Game.no_101(4, rtp="36/37", cap=None).after("C3"),
        calc.Game.classic(3, rounding="floor").after("E5"),
        calc.Game(ruled, priced).after("F5", "A1"),
    ]


def surface():
    names = {name: members(value) for name, value in namespaces().items()}
    names["calc.charts"] = {name: names["calc.charts"][name] for name in calc.charts.__all__}
    makers = ("first", "last", "safest", "riskiest", "random", "path", "bank_at")
    names["calc.policies"] = {name: names["calc.policies"][name] for name in makers}
    return {
        "names": names,
        "boards": [[arguments, numbered_boards(arguments)] for arguments in RULES],
        "codes": [[p.code, p.support, str(p.quote)] for p in positions()],
    }


if __name__ == "__main__":
    print(json.dumps(surface()))
