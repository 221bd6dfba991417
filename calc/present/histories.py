"""A checked bet history as sentences, a chart, a sheet and CSV."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields

from calc.checks.dealer import OWN_SCHEME
from calc.checks.histories.luck import Luck
from calc.checks.histories.report import CheckedRound, HistoryReport
from calc.present.chart import Chart
from calc.present.plots import Plot, Series
from calc.present.sheets import Sheet, folded, paragraphs, to_csv
from calc.text.display import form
from calc.text.errors import OddsError
from calc.text.formats import counted, listed, percent, rate, significant, trimmed

_REASONS = {
    "commitment": "the revealed seed does not have the hash that was shown",
    "board": "the mines are not those that the seeds give",
    "outcome": "the outcome does not follow from the picks",
    "payout": "the payout is not the one due",
    "unreadable": "the entry cannot be read",
    "unfinished": "it was not played to the end",
    "no seed": "the server seed is not revealed in the file",
    "no hash": "the file has no hash to hold the seed to",
    "no nonce": "the client seed or the nonce is missing",
    "no scheme": "no known scheme clearly gives these boards. Set the scheme option if you know it",
    "no picks": "the file does not list every picked tile",
    "no amount": "the stake or the payout is missing",
    "no price": "the wins share no RTP to hold the payout to. Set the rtp option",
}
_ORDINARY, _RARE, _LEAST_CHANCE = 0.05, 0.001, 1e-9
_POINTS, _SHOWN_ROUNDS = 100, 50


@form(HistoryReport, "sentences")
def _sentences(report: HistoryReport) -> list[str]:
    return [*_checks(report), *_nonces(report), *_returns(report), _limits(report)]


def _checks(report: HistoryReport) -> Iterator[str]:
    counts = (len(report.verified), len(report.failed), len(report.unchecked))
    tally = "{:,} verified, {:,} failed and {:,} unchecked".format(*counts)
    drawn = ""
    if report.scheme == OWN_SCHEME:
        drawn = " The boards were replayed with our own table's draw."
    elif report.scheme and any(one.board for one in report.rounds):
        drawn = (
            f" The boards were replayed with the {report.scheme} scheme, "
            f"with tiles numbered from {report.first_tile}."
        )
    yield f"{counted(len(report.rounds), 'round')}: {tally}.{drawn}"
    for word, rounds in (("Failed", report.failed), ("Unchecked", report.unchecked)):
        by_reason = defaultdict(list)
        for one in rounds:
            by_reason[one.reason].append(one)
        for reason, group in by_reason.items():
            which = "every round" if len(group) == len(report.rounds) else _which(group)
            example = f" {group[0].problem}." if group[0].problem else ""
            yield f"{word}, {which}: {_REASONS[reason]}.{example}"
    if report.stray_seeds and len(report.verified) < len(report.rounds):
        yield (
            f"No hash in the file belongs to {counted(len(report.stray_seeds), 'revealed seed')}. "
            "If the site gave such a seed for these rounds, it broke its commitment."
        )


def _which(rounds: Sequence[CheckedRound]) -> str:
    first, last = rounds[0].number, rounds[-1].number
    if len(rounds) > 2 and last - first + 1 == len(rounds):
        return f"rounds {first} to {last}"
    numbers = _some([str(one.number) for one in rounds[:6]], len(rounds))
    return f"round{'s' if len(rounds) > 1 else ''} {numbers}"


def _some(items: Sequence[str], total: int) -> str:
    return listed([*items, f"{total - len(items):,} more"] if total > len(items) else items)


def _nonces(report: HistoryReport) -> Iterator[str]:
    for word, runs, meaning in (
        ("Missing", report.missing_nonces, "Rounds were left out, or another game used them"),
        ("Repeated", report.repeated_nonces, "A round is listed twice, or a board was used again"),
    ):
        named = [
            (f"{first}" if first == last else f"{first} to {last}")
            + (f" (hash {commitment[:8]})" if commitment else "")
            for commitment, first, last in runs[:4]
        ]
        if runs:
            yield f"{word} nonces: {_some(named, len(runs))}. {meaning}."


def _returns(report: HistoryReport) -> Iterator[str]:
    luck, rtps = report.luck, report.rtps
    if luck is None:
        return
    priced = ""
    if rtps:
        spread = f" to {rate(rtps[-1])}, depending on the game" if len(rtps) > 1 else ""
        priced = f"Wins are priced at an RTP of {rate(rtps[0])}{spread}. "
    elif not luck.is_priced:
        priced = f"The file shows no win's payout, so wins are priced at {percent(luck.expected)}. "
    if report.inferred_picks:
        priced += f"The picks of {counted(report.inferred_picks, 'win')} come from the payouts. "
    over = counted(luck.rounds, "round")
    if luck.rounds < len(report.rounds):
        over = f"the {over} won or lost" + (f" in {report.currency}" if report.currency else "")
    yield (
        f"{priced}Over {over} you staked {trimmed(luck.staked)} and got back "
        f"{percent(luck.returned)}. From your stakes and picks, expect {percent(luck.expected)}."
    )
    yield f"An honest game does this badly or worse {_often(luck.chance)}. {_verdict(luck)}"
    if luck.stakes_follow_results:
        yield (
            "Your stakes moved with your results, as in doubling after a loss. The figure takes "
            "them as fixed, so it is a rough guide and can make bad luck look rarer than it is."
        )
    if luck.wins < luck.rounds:
        yield _stopping(luck)


def _often(chance: float) -> str:
    if chance < _LEAST_CHANCE:
        return "less than once in a billion such histories"
    if chance < 0.01:
        return f"about once in {int(significant(1 / chance, 2)):,} such histories"
    return f"{percent(min(chance, 0.9999))} of the time"


def _verdict(luck: Luck) -> str:
    if luck.returned >= luck.expected:
        return "You were not unlucky."
    if luck.chance >= _ORDINARY:
        return "That is ordinary bad luck."
    if not luck.wins:
        return "But with no win to go by, you may have been playing longer shots than this assumes."
    if luck.stakes_follow_results:
        return "That would be unusual if your stakes had been fixed in advance."
    if luck.chance >= _RARE:
        return "That is unusual, but among many players it happens to some."
    if luck.chance_if_deep >= _RARE:
        return "Luck alone is a poor explanation, unless you aimed deeper in the rounds you lost."
    return "Luck alone is a poor explanation."


def _stopping(luck: Luck) -> str:
    start = (
        "A lost round does not show where you would have stopped, "
        "so that is inferred from your other rounds."
    )
    shallow, deep = _often(luck.chance_if_shallow), _often(luck.chance_if_deep)
    if shallow == deep:
        return f"{start} Any stop as far as your deepest pick gives the same figure."
    return (
        f"{start} Had you always meant to bank at the pick that lost, it would be {shallow}; "
        f"had you meant to go as deep as you ever went, {deep}."
    )


def _limits(report: HistoryReport) -> str:
    limits = "This cannot prove that the file is complete"
    if report.verified:
        limits += ", that each hash was shown before you bet, or that you chose the client seed"
    luck = " The luck figure is not the probability that the site is honest." if report.luck else ""
    return f"{limits}.{luck}"


@form(HistoryReport, "chart")
def _chart(report: HistoryReport) -> Chart | None:
    if report.luck is None:
        return None
    course = [(0, 0.0, 0.0), *report.luck.course]
    shown = sorted({*course[:: -(-len(course) // _POINTS)], course[-1]})
    numbers, actual, expected = zip(*shown, strict=True)
    series = [
        Series("Yours", numbers, actual, "curve"),
        Series("Expected", numbers, expected, "limit"),
    ]
    return Chart(Plot("Your profit, round by round", "Round", "Profit so far", series))


def _sheet_of(title: str, rounds: Sequence[CheckedRound]) -> Sheet:
    rows = [
        [one.number, *("" if n is None else n for n in (one.nonce, one.mines)), one.outcome]
        + ["" if coins is None else trimmed(coins, 8) for coins in (one.stake, one.payout)]
        + ["" if one.rtp is None else percent(one.rtp, 2), one.status, one.reason]
        for one in rounds
    ]
    headers = ["Round", "Nonce", "Mines", "Outcome", "Stake", "Payout", "RTP", "Status", "Reason"]
    return Sheet(title, headers, rows)


@form(HistoryReport, "sheet")
def _sheet(report: HistoryReport) -> Sheet:
    return _sheet_of("Every round", report.rounds)


def failures(report: HistoryReport) -> str:
    """The first failed rounds as HTML that opens on request."""
    failed = report.failed[:_SHOWN_ROUNDS]
    title = f"{len(failed)} of {len(report.failed):,}; the CSV has every round"
    return folded("The failed rounds", _sheet_of(title, failed).html()) if failed else ""


@form(HistoryReport, "csv")
def _csv(report: HistoryReport) -> str:
    names = [field.name for field in fields(CheckedRound)]
    rows = ([getattr(one, name) for name in names] for one in report.rounds)
    return to_csv(
        names, ([" ".join(map(str, v)) if isinstance(v, tuple) else v for v in row] for row in rows)
    )


@form(HistoryReport, "text")
def _text(report: HistoryReport) -> str:
    return "\n".join(_sentences(report))


@form(HistoryReport, "svg")
def _svg(report: HistoryReport) -> str:
    if (chart := _chart(report)) is None:
        raise OddsError("No round was won or lost, so there is no chart. Use to_csv().")
    return str(chart._as("svg"))


@form(HistoryReport, "html")
def _html(report: HistoryReport) -> str:
    chart = _chart(report)
    return paragraphs(*_sentences(report)) + (chart.picture() if chart else "") + failures(report)
