"""Wires the matchmaking service."""

from functools import partial

from qorgan_contracts import matchmaking as requests
from qorgan_matchmaking import drain
from qorgan_matchmaking.acceptance import Acceptance
from qorgan_matchmaking.invites import Invites
from qorgan_matchmaking.lobby import lobby
from qorgan_matchmaking.queue import Queue
from qorgan_matchmaking.rematches import Rematches
from qorgan_matchmaking.starts import Starts
from qorgan_matchmaking.views import Views
from qorgan_runtime.courier import Courier
from qorgan_runtime.lexicon import LiveLexicon
from qorgan_runtime.service import Service


async def wire(service: Service) -> None:
    courier, views = Courier(service), Views(service)
    await courier.start()
    starts = Starts(service, courier, views.tell_of_codes)
    await LiveLexicon(service, starts.use_lexicon).start()
    queue, invites = Queue(service, await service.pool_for_keys("queue"), starts), Invites(service, views)
    acceptance = Acceptance(service, starts, views)

    service.every(1, starts.sweep)
    service.every(1, queue.pair_waiting, or_when=queue.joined)
    service.every(1, acceptance.sweep)
    service.every(5, views.refresh_bot_username)
    service.every(3600, invites.purge)

    await service.answer(requests.StartBotMatch, starts.against_bot)
    await service.answer(requests.JoinQueue, queue.join)
    await service.answer(requests.LeaveQueue, queue.leave)
    await service.answer(requests.CreateInvite, invites.create)
    await service.answer(requests.GetInvite, invites.get)
    await service.answer(requests.CancelInvite, invites.cancel)
    await service.answer(requests.DeclineInvite, invites.decline)
    await service.answer(requests.AcceptInvite, acceptance.accept)
    await service.answer(requests.AskForRematch, Rematches(service, invites, acceptance).ask)
    await service.answer(requests.GetLobby, partial(lobby, service.db, views))
    await service.answer(requests.GetDrain, lambda _: drain.status(service.db))
    await service.answer(requests.SetDrain, partial(drain.change, service.db))
