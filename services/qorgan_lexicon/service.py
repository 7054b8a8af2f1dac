"""Wires the lexicon service."""

from qorgan_contracts.lexicon import LookUp
from qorgan_lexicon import store
from qorgan_runtime.service import Service


async def wire(service: Service) -> None:
    await store.load_shipped(service.db)
    await service.answer(LookUp, lambda request: store.look_up(service.db, request.word))
