"""A match as the API shows it."""

from qorgan_contracts.events import MatchFinished, WordPlayed
from qorgan_contracts.matches import Match, PlayedWord
from qorgan_rules.cells import cells_of
from qorgan_rules.state import rebuild
from qorgan_runtime import directory, move_log
from qorgan_runtime.service import Service


async def match_view(service: Service, match: str, as_of: int | None = None) -> Match:
    """The match now, or just after the command whose event has the seq `as_of`."""
    entries = await move_log.entries(service.db, match)
    if as_of is not None:
        ended_it = as_of < len(entries) and isinstance(entries[as_of].event, MatchFinished)
        entries = entries[: as_of + ended_it]
    state = rebuild(entries)
    first, second = await directory.players(service.db, state.setup.players)
    words = [entry.event for entry in entries if isinstance(entry.event, WordPlayed)]
    return Match(
        id=match,
        mode=state.setup.mode,
        bot=state.setup.bot,
        seq=entries[-1].seq,
        letters=state.setup.letters,
        owners=state.owners,
        protected=cells_of(state.protected),
        players=(first, second),
        turn=state.turn,
        to_move=state.to_move,
        turn_seconds=state.setup.turn_seconds,
        deadline=state.deadline,
        now=service.clock.now(),
        score=state.score,
        words=[PlayedWord(word.word, word.seat, word.turn, word.cells) for word in words],
        last_turn_passed=state.last_turn_passed,
        timeouts=state.timeouts,
        voided=state.voided,
        result=state.result,
        hash=entries[-1].hash or "",
    )
