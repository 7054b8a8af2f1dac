"""A match on a known board, driven over the bus with no gateway or matchmaker."""

from uuid import uuid4

from qorgan_contracts.commands import ORDERS, Order, Orders, Pass, Play, Resign, Start, TimeOut
from qorgan_contracts.events import MatchSetup
from qorgan_contracts.lexicon import LEXICON_CHANGES
from qorgan_rules.spelling import cells_for
from qorgan_rules.state import rebuild
from qorgan_runtime import feeds, move_log
from qorgan_runtime.courier import Courier

LETTERS = "қаларсөзтемінбоыкушджаәңғ"


def new_id():
    return str(uuid4())


class Table:
    @classmethod
    async def start(cls, service, *, players=None, mode="friendly", turn_seconds=None, **setup):
        table = cls()
        table.service, table.id, table.players = service, new_id(), players or (new_id(), new_id())
        table.courier = Courier(service)
        await table.courier.start()
        version = await feeds.head(service.db, LEXICON_CHANGES)
        setup = MatchSetup(mode, table.players, LETTERS, turn_seconds, 0, version, **setup)
        await table.courier.send(Start(table.id, table.id, setup))
        return table

    async def play(self, turn, word, id=None):
        command = Play(id or new_id(), self.id, turn, cells_for(word, LETTERS))
        return await self.courier.send(command, self.players[turn % 2])

    async def pass_turn(self, turn):
        return await self.courier.send(Pass(new_id(), self.id, turn), self.players[turn % 2])

    async def resign(self, seat):
        return await self.courier.send(Resign(new_id(), self.id), self.players[seat])

    async def time_out(self, turn):
        await self.service.bus.publish(ORDERS, Orders([Order(TimeOut(self.id, turn))]))

    async def entries(self):
        return await move_log.entries(self.service.db, self.id)

    async def kinds(self):
        return [entry.event.__struct_config__.tag for entry in await self.entries()]

    async def state(self):
        return rebuild(await self.entries())


def keep_beating(service):
    """Stands in for a gateway, without whose beats no time runs out."""
    service.every(0.05, lambda: service.bus.publish(ORDERS, Orders([], beat=True)))
