"""Exercises for lessons 1 to 4. Each function draws one variant; the model gives its answer."""

from fractions import Fraction
from math import ceil, comb, prod
from random import Random

from calc.analysis import policies
from calc.analysis.evaluation import evaluate, follow
from calc.chance.rules import Rules
from calc.course.answers import Exercise
from calc.game.game import Game, Position
from calc.game.ladder import Ladder
from calc.text.formats import exact, fixed, listed, rate

NO_RULE = "That counts every placement of the mines. The rule strikes some of them out."
NO_EDGE = "That leaves out the edge: the house keeps a share."
WHOLE_SUPPORT = "That divides by the boards at the start. Divide by the boards that still fit."
ADDED = "That adds the chances. For one thing and then another, multiply them."


def some_position(draw: Random, picks: int) -> Position:
    game = Game.no_101(draw.choice([3, 4, 5]))
    return game.after(*draw.sample(game.rules.names, picks))


def setting(position: Position) -> str:
    return f"the no-101 game with {position.game.rules.mines} mines"


def legal_rows(draw: Random) -> Exercise:
    length, mines = draw.choice([(5, 2), (5, 3), (6, 2), (6, 3), (6, 4), (7, 2)])
    rules, every = Rules(1, length, mines, ["101"]), comb(length, mines)
    return Exercise(
        f"One row has {length} cells and {mines} mines. How many such rows hold no 101?",
        "count",
        rules.count(),
        f"List all {every} rows, and strike out those with 101.",
        f"The legal rows are {listed(board.lines[0] for board in rules.boards())}.",
        [(every, NO_RULE), (every - rules.count(), "Those are the rows that you struck out.")],
    )


def first_cell(draw: Random) -> Exercise:
    position = some_position(draw, 1)
    mines, boards = position.game.rules.mines, position.game.support
    return Exercise(
        f"In {setting(position)} there are {boards:,} legal boards, and "
        f"{boards - position.support} of them have a mine in {position.path[0]}. "
        "What is the chance that it is safe?",
        "chance",
        position.chance,
        "Count the boards that leave it safe, and divide by all the legal boards.",
        f"It is safe on {position.support:,} of {boards:,} boards.",
        [
            (Fraction(16 - mines, 16), NO_RULE),
            (1 - position.chance, "That is the chance of a mine."),
        ],
    )


def stacked_rows(draw: Random) -> Exercise:
    rows, mines = draw.choice([(2, 2), (2, 3), (2, 4), (2, 5), (3, 2), (3, 3), (3, 4)])
    rules = Rules(rows, 4, mines, ["101"])
    top, rest = (Rules(n, 4, 0, ["101"]).counts_by_mines() for n in (1, rows - 1))
    terms = [f"{top[k]} × {rest[mines - k]}" for k in range(5) if 0 <= mines - k < len(rest)]
    return Exercise(
        f"A board has {rows} rows of 4 cells, {mines} mines, and no 101 in a row. "
        "How many legal boards are there?",
        "count",
        rules.count(),
        f"One row holds 0 to 4 mines in {listed(top)} ways. Share the mines among the rows.",
        f"By the mines in the top row, its ways times those of the rest: {' + '.join(terms)}.",
        [(comb(4 * rows, mines), NO_RULE)],
    )


def given_a_path(draw: Random) -> Exercise:
    after = some_position(draw, 3)
    before, cell = after.steps[1], after.path[-1]
    return Exercise(
        f"In {setting(after)}, {listed(before.path)} are safe on {before.support:,} of "
        f"{after.game.support:,} boards, and {cell} is safe too on {after.support:,} of those. "
        f"Given the first two, what is the chance that {cell} is safe?",
        "chance",
        before[cell].safe_chance,
        "Only the boards that still fit count now.",
        f"It is safe on {after.support:,} of the {before.support:,} boards that still fit.",
        [(after.chance, WHOLE_SUPPORT), (Fraction(14 - after.game.rules.mines, 14), NO_RULE)],
    )


def whole_path(draw: Random) -> Exercise:
    end = some_position(draw, 3)
    left = [end.game.support, *(step.support for step in end.steps)]
    pairs = list(zip(left[1:], left, strict=False))
    steps = [Fraction(*pair) for pair in pairs]
    return Exercise(
        f"In {setting(end)}, as you open {listed(end.path)}, the boards that fit go from "
        f"{' to '.join(map(str, left))}. What is the chance that all three are safe?",
        "chance",
        end.chance,
        "Write each step as a fraction, and see what cancels.",
        f"{' × '.join(f'{a}/{b}' for a, b in pairs)} telescopes to {left[-1]}/{left[0]}.",
        [
            (sum(steps), ADDED),
            (steps[-1], "That is the last step alone."),
            (prod(Fraction(count, left[0]) for count in left[1:]), WHOLE_SUPPORT),
            (Ladder(16, end.game.rules.mines)[3].chance, NO_RULE),
        ],
    )


def at_least_one(draw: Random) -> Exercise:
    both = some_position(draw, 2)
    game, (first, second) = both.game, both.path
    a, b = game.after(first).support, game.after(second).support
    return Exercise(
        f"In {setting(both)}, of {game.support:,} boards {first} is safe on {a:,}, {second} on "
        f"{b:,}, and both on {both.support:,}. What is the chance that at least one is safe?",
        "chance",
        Fraction(a + b - both.support, game.support),
        "If you add the first two counts, which boards have you counted twice?",
        f"{a} + {b} − {both.support} = {a + b - both.support} of {game.support} boards.",
        [
            (Fraction(a + b, game.support), "Adding the chances counts some boards twice."),
            (both.chance, "That is the chance that both are safe."),
        ],
    )


def the_quote(draw: Random) -> Exercise:
    end = some_position(draw, draw.choice([2, 3, 4]))
    return Exercise(
        f"In {setting(end)}, {end.support:,} of {end.game.support:,} boards fit after "
        f"{listed(end.path)}. The house keeps 4%. What is the quote?",
        "number",
        end.quote,
        "Find the fair multiplier, and then take the house's share off it.",
        f"The quote is 0.96 × {end.game.support} / {end.support}.",
        [
            (1 / end.chance, NO_EDGE),
            (end.chance * end.game.pricing.rtp, "That is upside down: a rarer win pays more."),
            (Ladder(16, end.game.rules.mines)[end.picks].multiplier, NO_RULE),
        ],
    )


def a_classic_rung(draw: Random) -> Exercise:
    mines, picks = draw.randint(2, 8), draw.randint(2, 3)
    ladder = Ladder(25, mines, edge=f"{draw.randint(1, 5)}%")
    steps = " × ".join(f"{25 - mines - k}/{25 - k}" for k in range(picks))
    return Exercise(
        f"A classic 5×5 board has {mines} mines, and the house keeps {rate(1 - ladder.rtp)}. "
        f"What multiplier do {picks} safe picks pay, before any rounding?",
        "number",
        ladder[picks].multiplier,
        "After each safe pick there is one tile fewer, and one safe tile fewer.",
        f"The chance is {steps}, and the multiplier is {exact(ladder.rtp)} divided by that.",
        [
            (ladder[picks].fair, NO_EDGE),
            (ladder.rtp / Fraction(25 - mines, 25) ** picks, "The board shrinks with each pick."),
        ],
    )


def fewest_boards(draw: Random) -> Exercise:
    game = Game.no_101(draw.choice([3, 4, 5]), cap=draw.choice([20, 25, 40, 50, 100]))
    cap, boards = game.pricing.cap or 1, game.support
    fewest = next(n for n in range(1, boards) if game.pricing.allows(game.quote(1, n)))
    return Exercise(
        f"A game has {boards:,} boards, keeps 4%, and disables any cell that would quote over "
        f"{cap}×. What is the fewest boards that can still fit after an allowed pick?",
        "count",
        fewest,
        "Write the quote with n boards left, and find where it meets the cap.",
        f"0.96 × {boards} / n is at most {cap} when n is at least {fixed(game.quote(1, 1) / cap)}.",
        [(fewest - 1, "That would quote just over the cap."), (ceil(boards / cap), NO_EDGE)],
    )


def coins_back(draw: Random) -> Exercise:
    game, picks, stake = (
        Game.no_101(draw.choice([3, 4, 5])),
        draw.randint(2, 6),
        5 * draw.randint(3, 40),
    )
    end = follow(game, policies.riskiest(picks))
    return Exercise(
        f"You stake {stake} coins in {setting(end)} and take the {picks} riskiest cells, which win "
        f"on {end.support} of {game.support:,} boards. How many coins come back, on average?",
        "number",
        stake * evaluate(game, policies.riskiest(picks)).rtp,
        "Multiply the payout by its chance. What cancels?",
        f"{stake} × 0.96 × {game.support}/{end.support} × {end.support}/{game.support}.",
        [(stake, NO_EDGE), (stake * end.quote, "That is what a win pays. Allow for the losses.")],
    )


def chance_from_price(draw: Random) -> Exercise:
    quote = Fraction(draw.choice([15, 16, 20, 24, 25, 30, 32, 40, 48, 60, 64, 80]), 10)
    rtp = Game.no_101().pricing.rtp
    return Exercise(
        f"The house keeps 4%, and a policy always banks at {exact(quote)}×. What is its chance "
        "of winning a round?",
        "chance",
        rtp / quote,
        "Chance times quote is the same for every policy.",
        f"Chance × {exact(quote)} = 0.96.",
        [(1 / quote, NO_EDGE)],
    )


def rounds_needed(draw: Random) -> Exercise:
    spread, points = draw.choice([2, 3, 4, 5, 20]), draw.choice(["0.1", "0.2", "0.5", "1"])
    ratio = spread / (Fraction(points) / 100)
    return Exercise(
        f"A policy has a spread of {spread} stakes. How many rounds bring the standard error of "
        f"its measured return down to {points}%?",
        "count",
        ratio**2,
        "The standard error is the spread over the square root of the rounds.",
        f"The square root of the rounds must be {spread} / {points}% = {exact(ratio)}.",
        [(ratio, "That is the square root of the answer.")],
    )
