"""Help with choosing cells. The server judges every move."""

from collections.abc import Iterable

from qorgan_contracts.matches import Match
from qorgan_rules.cells import mask_of
from qorgan_rules.spelling import cells_for


def best_cells(match: Match, words: Iterable[str]) -> tuple[int, ...] | None:
    """The cells of whichever word takes the most free cells for the player to move, if any can be played."""
    mover = str(match.to_move)
    barred = mask_of(cell for cell in match.protected if match.owners[cell] != mover)
    free = mask_of(cell for cell, owner in enumerate(match.owners) if owner == ".")
    played, letters = {word.word for word in match.words}, set(match.letters)
    ways = (
        cells_for(w, match.letters, barred, free) for w in words if letters.issuperset(w) and w not in played
    )
    return max(filter(None, ways), key=lambda cells: (mask_of(cells) & free).bit_count(), default=None)
