"""What the service asks of its search worker: one JSON line each way."""

from msgspec import Struct

from qorgan_bot.position import Move, Position

HARD_NODES = 5_000_000


class Choose(Struct, tag="choose", frozen=True):
    """Answered with a `Move`."""

    position: Position
    nodes: int


class Judge(Struct, tag="judge", frozen=True):
    """Answered with a `Judgement`."""

    position: Position
    played: Move


class Judgement(Struct, frozen=True):
    best: Move
    best_value: int
    played_value: int


Job = Choose | Judge
