"""Wires the matchmaking service."""

from qorgan_contracts.matchmaking import AcceptInvite, CreateInvite, StartBotMatch
from qorgan_matchmaking.invites import Invites
from qorgan_matchmaking.starts import Starts
from qorgan_runtime.courier import Courier
from qorgan_runtime.lexicon import LiveLexicon
from qorgan_runtime.service import Service


async def wire(service: Service) -> None:
    courier = Courier(service)
    await courier.start()
    starts = Starts(service, courier)
    await LiveLexicon(service, starts.use_lexicon).start()
    service.every(1, starts.sweep)

    await service.answer(StartBotMatch, starts.against_bot)
    invites = Invites(service, starts)
    await service.answer(CreateInvite, invites.create)
    await service.answer(AcceptInvite, invites.accept)
