"""Exercises for lessons 5 to 8. Each function draws one variant; the model gives its answer."""

from fractions import Fraction
from math import comb
from random import Random

from calc.analysis import policies
from calc.analysis.evaluation import evaluate, follow
from calc.checks.audit import audit
from calc.checks.schemes import draw as draw_round
from calc.course.answers import Exercise
from calc.course.exercises_odds import ADDED, NO_EDGE, NO_RULE, setting, some_position
from calc.game.game import Game
from calc.game.ladder import Ladder
from calc.table.table import XP_PER_COIN_OF_EXPECTED_LOSS
from calc.text.formats import exact, fixed, listed, rate

STATED = "That is the stated RTP. Work it out from the real price and the real chance."


def wrong_ladder(draw: Random) -> Exercise:
    end = some_position(draw, 3)
    careless, mines = end.game.with_pricing(basis="ladder"), end.game.rules.mines
    price = f"0.96 × {comb(16, mines)}/{comb(13, mines)}"
    return Exercise(
        f"In {setting(end)}, {listed(end.path)} win on {end.support} of {end.game.support:,} "
        f"boards, but are paid the plain ladder's {price}. What share of the stakes comes back?",
        "chance",
        evaluate(careless, policies.path(*end.path)).rtp,
        "The return is the price times the true chance.",
        f"The return is {price} × {end.support}/{end.game.support}.",
        [(careless.pricing.rtp, NO_RULE), (end.chance * careless.fair(3, end.support), NO_EDGE)],
    )


def floored_rung(draw: Random) -> Exercise:
    mines, rtp = draw.choice([1, 2, 3, 4, 7, 8, 9]), draw.choice(["94%", "95%", "97%"])
    ladder = Ladder(25, mines, rtp, "floor")
    return Exercise(
        f"A 5×5 game with {mines} of its tiles mined states an RTP of {rtp}, and floors to two "
        "decimals. What does banking after one pick really return?",
        "chance",
        ladder[1].rtp,
        "Work out the multiplier, floor it, and multiply by the chance.",
        f"It pays {fixed(ladder[1].multiplier)}×, with chance {25 - mines}/25.",
        [(ladder.rtp, STATED)],
    )


def clipped_path(draw: Random) -> Exercise:
    cap = draw.choice([20, 50, 100, 150, 200])
    game = Game.no_101(draw.choice([3, 4, 5])).with_pricing(cap=cap, over_cap="clip")
    end = follow(game, policies.safest())
    return Exercise(
        f"A version of {setting(end)} clips every payout at {cap}×. A long path wins on "
        f"{end.support} of {game.support:,} boards. What does it return?",
        "chance",
        evaluate(game, policies.safest()).rtp,
        "Is the usual quote above the cap? Then the cap is the price.",
        f"It pays {cap}× with chance {end.support}/{game.support}.",
        [(game.pricing.rtp, STATED), (end.chance, "That is the chance. Multiply by the payout.")],
    )


def mean_end(draw: Random) -> Exercise:
    stake, rounds, start = draw.choice([5, 10, 15, 20]), 10 * draw.randint(2, 9), 2000
    edge = 1 - Game.no_101().pricing.rtp
    return Exercise(
        f"You start with {start} coins and stake {stake} on each of {rounds} rounds. The house "
        "keeps 4%. How many coins do you lose, on average?",
        "number",
        edge * stake * rounds,
        "The edge applies to everything that you stake.",
        f"You stake {stake * rounds} in all, and lose 4% of that.",
        [(edge * start, "The edge is taken from the stakes, and not from the starting balance.")],
    )


def losing_streak(draw: Random) -> Exercise:
    end, losses, stake = some_position(draw, 3), draw.randint(3, 5), draw.choice([5, 10, 20])
    lose = 1 - end.chance
    return Exercise(
        f"You have {stake * (2**losses - 1)} coins, stake {stake}, and double after each loss. "
        f"A round wins on {end.support} of {end.game.support:,} boards. What is the chance that "
        "you are ruined without a single win?",
        "chance",
        lose**losses,
        "How many stakes in a row can you pay for?",
        f"You can pay for {losses} rounds, so the chance is ({lose}) to the power {losses}.",
        [(lose * losses, ADDED), (end.chance**losses, "That is the chance of winning them all.")],
    )


def lucky_predictor(draw: Random) -> Exercise:
    mines, picks, rounds = draw.randint(2, 5), draw.randint(2, 3), draw.randint(3, 5)
    chance = Ladder(25, mines)[picks].chance
    return Exercise(
        f"On a classic 5×5 board with {mines} mines, an app names {picks} cells by pure guesswork. "
        f"What is the chance that they are all safe, {rounds} rounds running?",
        "chance",
        chance**rounds,
        "Find the chance for one round. The rounds are independent.",
        f"One round succeeds with chance {chance}; raise that to the power {rounds}.",
        [(chance * rounds, ADDED), (chance, "That is one round only.")],
    )


def new_carry(draw: Random) -> Exercise:
    carry, payout = (
        Fraction(draw.randint(55, 95), 100),
        Fraction(draw.randint(11, 40) * 100 + draw.randint(50, 99), 100),
    )
    whole, left = divmod(carry + payout, 1)
    return Exercise(
        f"The carry is {exact(carry)} and a round pays {exact(payout)}. What is the new carry?",
        "number",
        left,
        "Add them, and move the whole coins to the balance.",
        f"Together they make {exact(carry + payout)}, and {whole} coins go to the balance.",
        [
            (payout % 1, "That loses the old carry."),
            (carry + payout % 1, "A whole coin is left in it."),
        ],
    )


def xp_earned(draw: Random) -> Exercise:
    stake, edge = 5 * draw.randint(1, 20), Fraction(draw.randint(2, 8), 100)
    xp = stake * edge * XP_PER_COIN_OF_EXPECTED_LOSS
    return Exercise(
        f"You stake {stake} coins at an RTP of {rate(1 - edge)}, and win. How much XP do you earn?",
        "count",
        xp,
        "XP is stake × 100 × the edge in percent.",
        f"{stake} × 100 × {100 * edge}; winning makes no difference.",
        [
            (100 * stake, NO_EDGE),
            (xp / edge * (1 - edge), "That uses the RTP in place of the edge."),
        ],
    )


def cost_of_a_level(draw: Random) -> Exercise:
    xp, edge = 100_000 * draw.randint(1, 20), Fraction(draw.choice([1, 2, 4, 5]), 100)
    loss = Fraction(xp, XP_PER_COIN_OF_EXPECTED_LOSS)
    return Exercise(
        f"A level needs {xp:,} XP, and the house keeps {rate(edge)}. How many coins should a new "
        "player expect to lose in reaching it?",
        "number",
        loss,
        "Does the edge matter here at all?",
        "XP is 10,000 times the expected loss, whatever the edge.",
        [(loss / edge, "That is how much they must stake. Most of it comes back.")],
    )


def first_mine(draw: Random) -> Exercise:
    mines, [step] = draw_round("stake", "def", "abc", draw.randint(2, 10**6), 1, 25)
    return Exercise(
        f"A round's first 32-bit word is {step.word:,}. Divided by 2³², it picks one of 25 tiles, "
        "counted from 0. Which tile is the first mine?",
        "count",
        mines[0],
        "2³² is 4,294,967,296. Multiply the share by 25, and round down.",
        f"{step.arithmetic}.",
        [(mines[0] + 1, "Round down, and count the tiles from 0.")],
    )


def audited_rung(draw: Random) -> Exercise:
    mines = draw.randint(2, 9)
    rung = Ladder(25, mines, f"{draw.randint(85, 98)}%", "floor")[2]
    printed = fixed(rung.multiplier)
    return Exercise(
        f"A made-up site pays {printed}× for two picks on 5×5 with {mines} mines. "
        "What share of the stakes does that rung pay back?",
        "chance",
        audit(f"mines,picks,multiplier\n{mines},2,{printed}").rungs[mines, 2].rtp,
        "Multiply the price by the chance of two safe picks.",
        f"{printed} × {25 - mines}/25 × {24 - mines}/24.",
        [
            (
                rung.multiplier * Fraction((25 - mines) * (24 - mines), 625),
                "The second pick is among 24 tiles, not 25.",
            ),
            (rung.multiplier * (Fraction(25 - mines, 25) + Fraction(24 - mines, 24)), ADDED),
        ],
    )


def match_by_luck(draw: Random) -> Exercise:
    mines, tries = draw.randint(1, 2), draw.randint(4, 12)
    boards = Game.classic(mines).support
    return Exercise(
        f"A 5×5 round with {mines} of its tiles mined does not verify, so you try {tries} other "
        "nonces. What is the chance that at least one gives the same board by luck?",
        "chance",
        1 - (1 - Fraction(1, boards)) ** tries,
        "Find the chance that every try misses.",
        f"There are {boards} boards, so it is 1 − ({boards - 1}/{boards}) to the power {tries}.",
        [(Fraction(tries, boards), "Adding the chances counts a double match twice.")],
    )
