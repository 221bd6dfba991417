"""The BDD peer of bdd.py, conditioned on an event in the list form of tests/data/events.json."""

import operator
from functools import reduce
from itertools import pairwise
from typing import Any

from dd import cudd

from benchmarks.peers.bdd import Answer, BddPeer

COMPARE = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}


class EventPeer(BddPeer):
    def __init__(self, *rules: Any) -> None:
        super().__init__(*rules)
        self.legal = self.root

    def query_event(self, event: list[Any]) -> Answer:
        """(support, safe counts) among the legal boards on which the event holds. Exact."""
        self.root, self._layers = self.legal & self._diagram(event), None
        return self.query_exact(())

    def _diagram(self, event: list[Any]) -> cudd.Function:
        kind, *parts = event
        if kind == "not":
            return ~self._diagram(parts[0])
        if kind != "count":
            join = operator.and_ if kind == "and" else operator.or_
            return reduce(join, map(self._diagram, parts))
        cells, sign, number = parts
        after = [
            self.bdd.true if COMPARE[sign](seen, number) else self.bdd.false
            for seen in range(len(cells) + 1)
        ]
        for cell in sorted(cells, reverse=True):
            after = [self.bdd.ite(self.x[cell], mine, safe) for safe, mine in pairwise(after)]
        return after[0]
