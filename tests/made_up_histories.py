"""Honest made-up rounds, and each site's layout for them."""

import csv
import io
import json
from hashlib import sha256
from math import comb, floor
from random import Random

from calc import draw_mines


def play(scheme, count=60, per_seed=20, tiles=25, rtp=0.99, seed=1):
    """Tiles count from 0. The player varies the mines, the stake and where to stop."""
    chance, rounds = Random(seed), []
    for number in range(count):
        batch, nonce = divmod(number, per_seed)
        server = sha256(f"{seed} {batch}".encode()).hexdigest()
        hashed = bytes.fromhex(server) if scheme in ("duel", "giftclub") else server.encode()
        mines, aim = chance.choice([1, 3, 5]), chance.randint(1, 5)
        board = draw_mines(scheme, server, f"client{batch}", nonce, mines, tiles)
        picks = []
        for tile in chance.sample(range(tiles), aim):
            picks.append(tile)
            if tile in board:
                break
        won, stake = picks[-1] not in board, chance.choice([0.1, 1, 2.5])
        times = rtp * comb(tiles, aim) / comb(tiles - mines, aim) if won else 0
        rounds.append(
            {"seed": server, "hash": sha256(hashed).hexdigest(), "client": f"client{batch}"}
            | {"nonce": nonce, "tiles": tiles, "mines": mines, "board": board, "picks": picks}
            | {"won": won, "stake": stake, "times": times, "payout": round(stake * times, 8)}
        )
    return rounds


def _seeds(rounds):
    """Each seed's first round that shows it, as (hash, seed)."""
    return list({one["client"]: (one["hash"], one["seed"]) for one in rounds[::-1]}.values())[::-1]


def liqd(rounds):
    bets = [
        {"hashedServerSeed": r["hash"], "clientSeed": r["client"], "nonce": r["nonce"]}
        | {"mineCount": r["mines"], "mineTiles": [tile + 1 for tile in r["board"]]}
        | {"openTiles": [tile + 1 for tile in r["picks"]], "winningAmount": r["payout"]}
        | {"betAmount": str(r["stake"]) if r["nonce"] % 2 else r["stake"]}
        | {"multiplier": floor(r["times"] * 100) / 100, "result": "won" if r["won"] else "lost"}
        for r in rounds
    ]
    seeds = [{"hashedServerSeed": hashed, "serverSeed": seed} for hashed, seed in _seeds(rounds)]
    return json.dumps({"seeds": seeds, "bets": bets})


def duel(rounds, padding=""):
    """A revealed seed sits beside the next hash."""
    hashes, revealed = zip(*_seeds(rounds), strict=True)
    seeds = [
        {"seed": {"serverSeedHashed": hashed, "serverSeed": seed}}
        for hashed, seed in zip([*hashes, "f" * 64], [None, *revealed], strict=True)
    ]
    bets = [
        {
            "note": padding,
            "request": {"amount": str(r["stake"])},
            "response": {"mines_count": r["mines"], "mines_positions": sorted(r["board"])}
            | {"revealed_positions": r["picks"], "outcome": "win" if r["won"] else "loss"}
            | {"no_house_edge_multiplier": str(r["times"]), "multiplier": str(r["times"] / 0.99)}
            | {"amount_won": str(r["payout"])},
            "seed": {"serverSeedHashed": r["hash"], "clientSeed": r["client"], "nonce": r["nonce"]},
        }
        for r in rounds
    ]
    return json.dumps({"seeds": seeds, "bets": bets})


def housebets(rounds):
    def requests(r):
        fairness = {"hashedServerSeed": r["hash"], "clientSeed": r["client"], "nonce": r["nonce"]}
        start = {"grid": r["tiles"], "mines": r["mines"], "stake": r["stake"], "fairness": fairness}
        end = {"field": r["board"], "opened": r["picks"] if r["won"] else r["picks"][:-1]}
        end |= {"hit": None if r["won"] else r["picks"][-1], "multiplier": round(r["times"], 4)}
        end |= {"outcome": "cashout" if r["won"] else "bust"}
        first = start | {"opened": [], "multiplier": 1, "outcome": None}
        return [{"response": {"game": game}} for game in (first, start | end)]

    seeds = [{"hashedServerSeed": h, "revealedServerSeed": seed} for h, seed in _seeds(rounds)]
    return json.dumps({"seeds": seeds, "rounds": [{"requests": requests(r)} for r in rounds]})


def rows(rounds, first_tile=0):
    yield [
        *("Nonce", "Bet Amount", "Mines", "Revealed tiles", "Mine positions", "Result", "Payout"),
        *("Client Seed", "Server Seed (hashed)", "Server Seed"),
    ]
    for r in rounds:
        tiles = [",".join(str(t + first_tile) for t in r[name]) for name in ("picks", "board")]
        result = ["Win" if r["won"] else "Loss", r["payout"]]
        seeds = [r["client"], r["hash"], r["seed"]]
        yield [r["nonce"], r["stake"], r["mines"], *tiles, *result, *seeds]


def flat(rounds, first_tile=0):
    out = io.StringIO()
    csv.writer(out).writerows(rows(rounds, first_tile))
    return out.getvalue()
