"""Wires the players service."""

from qorgan_contracts.players import CreateGuest
from qorgan_players import store
from qorgan_runtime.service import Service


async def wire(service: Service) -> None:
    await service.answer(CreateGuest, lambda _: store.create_guest(service.db))
