"""Asks the gateways who is here."""

from qorgan_contracts.presence import Present, WhoIsPresent
from qorgan_runtime.bus import Bus

_WAIT_SECONDS = 0.3


async def present(bus: Bus, players: list[str]) -> set[str]:
    """Those with a visible page or a request in the last 15 s. It is quick when all are, and waits if not."""

    def found(answers: list[Present]) -> set[str]:
        return {player for answer in answers for player in answer.players}

    wanted = set(players)
    return found(
        await bus.ask_all(WhoIsPresent(players), _WAIT_SECONDS, lambda so_far: found(so_far) >= wanted)
    )
