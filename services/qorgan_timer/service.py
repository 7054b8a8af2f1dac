"""Wires the timer service."""

from qorgan_contracts.matches import CLOCKS_STARTED
from qorgan_runtime.service import Service
from qorgan_timer.timer import Timer

_TICK_SECONDS = 0.2
_OUTAGE_SECONDS = 0.5
_SWEEP_SECONDS = 10


async def wire(service: Service) -> None:
    timer = Timer(service)
    await service.bus.listen(CLOCKS_STARTED, timer.add)
    # A sweep comes round within a turn, so a lost start is found before its first deadline.
    service.every(min(_SWEEP_SECONDS, service.settings.turn_seconds), timer.sweep)
    service.every(_OUTAGE_SECONDS, timer.watch_outages)
    service.every(_TICK_SECONDS, timer.tick)
