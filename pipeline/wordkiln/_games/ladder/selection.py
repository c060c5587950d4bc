"""The ladders chosen so far, and the rules that bind them as a set."""

from collections import Counter, defaultdict

from wordkiln._games.draws.order import Order, Shares
from wordkiln._games.draws.rejections import Rejections
from wordkiln._games.ladder.ladder import Ladder

PAR = (3, 10)
LENGTH = (3, 7)


class Selection:
    """No pair twice or mirrored, and no word as an end more than `most_uses` times."""

    def __init__(self, order: Order, most_uses: int) -> None:
        self.ladders: list[Ladder] = []
        self.shares = Shares(order.count, order.difficulties)
        self.most_uses = most_uses
        self.uses: Counter[str] = Counter()
        self.pars: Counter[int] = Counter()
        self.moves: Counter[frozenset[str]] = Counter()
        self.partners: defaultdict[str, set[str]] = defaultdict(set)
        """The words that each word has been paired with, whether the ladder was kept or not."""
        self.rejections = Rejections()

    def has_place_for(self, ladder: Ladder) -> bool:
        if self.shares.room(ladder.difficulty) <= 0:
            return False
        worn = max(self.uses[ladder.start], self.uses[ladder.end]) >= self.most_uses
        return not (
            self.rejections.rejects("pairs seen before", ladder.start in self.partners[ladder.end])
            or self.rejections.rejects("pairs with an overused end", worn)
        )

    def add(self, ladder: Ladder) -> None:
        self.bar(ladder)
        self.ladders.append(ladder)
        self.shares.take(ladder.difficulty)
        self.pars[ladder.par] += 1
        self.moves.update(ladder.moves)
        self.uses.update((ladder.start, ladder.end))

    def bar(self, ladder: Ladder) -> None:
        """Never consider this pair again."""
        self.partners[ladder.start].add(ladder.end)
        self.partners[ladder.end].add(ladder.start)

    def allow_more_uses(self) -> bool:
        """Raise the limit on an end's uses. False if no word has reached it."""
        if max(self.uses.values(), default=0) < self.most_uses:
            return False
        self.most_uses += max(1, self.most_uses // 4)
        return True
