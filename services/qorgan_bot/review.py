"""A match's review, put together from the engine's judgement of each turn."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from qorgan_bot.evaluation import chance
from qorgan_bot.jobs import Judgement
from qorgan_bot.position import PASS, Move
from qorgan_contracts.events import Entry, TurnPassed, TurnTimedOut, WordPlayed
from qorgan_contracts.lexicon import Standing
from qorgan_contracts.review import Accuracy, Action, Option, Review, TurnReview, Verdict
from qorgan_contracts.scalars import Seat
from qorgan_rules.cells import mask_of
from qorgan_rules.decide import spell
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.state import State, evolve, owned_after

Turn = WordPlayed | TurnPassed | TurnTimedOut

VERDICTS: tuple[tuple[float, Verdict], ...] = (
    (0.35, "blunder"),
    (0.2, "mistake"),
    (0.1, "inaccuracy"),
    (0, "good"),
)
"""By the least chance of winning given up."""
_DIGITS = 3


def turns_of(entries: Iterable[Entry]) -> Iterator[tuple[State, Turn]]:
    """Each turn, with the state before it."""
    state = None
    for entry in entries:
        if state and isinstance(entry.event, Turn):
            yield state, entry.event
        state = evolve(state, entry.event)


def move_of(turn: Turn) -> Move:
    return turn.cells if isinstance(turn, WordPlayed) else PASS


def compare(state: State, turn: Turn, judgement: Judgement) -> TurnReview:
    def option(move: Move, value: int, otherwise: Action) -> Option:
        first, second = owned_after(state.owned, turn.seat, mask_of(move))
        word, score = spell(state.setup.letters, move) or None, (first.bit_count(), second.bit_count())
        return Option("word" if move else otherwise, word, move, score, round(chance(value), _DIGITS))

    played = option(
        move_of(turn), judgement.played_value, "timeout" if isinstance(turn, TurnTimedOut) else "pass"
    )
    best = option(judgement.best, judgement.best_value, "pass")
    loss = round(max(best.chance - played.chance, 0.0), _DIGITS)
    verdict: Verdict = "best"
    if judgement.played_value < judgement.best_value:
        verdict = next(verdict for least, verdict in VERDICTS if loss >= least)
    return TurnReview(turn.turn, turn.seat, state.owners, played, best, loss, verdict)


def is_offensive(option: Option, lexicon: Lexicon) -> bool:
    return _is(option, Standing.OFFENSIVE, lexicon)


def shown(match: str, turns: Sequence[TurnReview], lexicon: Lexicon) -> Review:
    """With no word of the players' that is marked offensive now."""
    seats = (accuracy(by_seat(turns, 0), lexicon), accuracy(by_seat(turns, 1), lexicon))
    hidden = [
        replace(turn, played=replace(turn.played, word=None, cells=()))
        if is_offensive(turn.played, lexicon)
        else turn
        for turn in turns
    ]
    return Review(match, hidden, seats)


def by_seat(turns: Iterable[TurnReview], seat: Seat) -> list[TurnReview]:
    return [turn for turn in turns if turn.seat == seat]


def accuracy(turns: Iterable[TurnReview], lexicon: Lexicon) -> Accuracy:
    words = [turn for turn in turns if turn.played.action == "word"]
    if not words:
        return Accuracy(0, 0, 0, None, None)
    best = sum(turn.verdict == "best" for turn in words)
    rare = sum(not _is(turn.played, Standing.COMMON, lexicon) for turn in words)
    mean_loss = sum(turn.loss for turn in words) / len(words)
    return Accuracy(len(words), best, rare, round(best / len(words), _DIGITS), round(mean_loss, _DIGITS))


def _is(option: Option, mark: Standing, lexicon: Lexicon) -> bool:
    return bool(lexicon.standings.get(option.word or "", 0) & mark)
