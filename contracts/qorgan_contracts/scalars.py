"""The small types that the other contracts are made of."""

from typing import Annotated, Literal

from msgspec import Meta


def _uuid(digit: str) -> str:
    return "^" + "-".join(f"{digit}{{{count}}}" for count in (8, 4, 4, 4, 12)) + "$"


# Ids are text, not `uuid.UUID`: they are hashed and compared on every move, and never computed with.
Id = Annotated[str, Meta(pattern=_uuid("[0-9a-f]"), max_length=36)]
CommandId = Annotated[
    str,
    Meta(
        pattern=_uuid("[0-9a-fA-F]"),
        max_length=36,
        description="A UUID made by the client. A command resent under it gets its first answer.",
    ),
]
Reason = Annotated[str, Meta(pattern=r"\S", max_length=500, description="Why, for the record.")]
Seq = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Cells = Annotated[tuple[int, ...], Meta(max_length=64, description="Cells 0 to 24, in the word's order.")]

Seat = Literal[0, 1]
Mode = Literal["bot", "rated", "friendly"]
Level = Literal["easy", "medium", "hard"]
EndReason = Literal["board_full", "passes", "timeouts", "resigned"]
