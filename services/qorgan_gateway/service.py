"""Wires the gateway."""

import socket
from functools import partial

from qorgan_contracts.frames import NOTICES
from qorgan_contracts.players import ACCOUNT_CHANGES
from qorgan_contracts.presence import WhoIsPresent
from qorgan_gateway.admission import Admission
from qorgan_gateway.app import create_app
from qorgan_gateway.gateway import Gateway
from qorgan_gateway.sockets.upgrade import Upgrade
from qorgan_runtime import feeds
from qorgan_runtime.http import serve_http
from qorgan_runtime.service import Service

_BEAT_SECONDS = 0.25
_TAIL_CHECK_SECONDS = 2.0
_RECORD_SECONDS = 1.0
_KEEP_ALIVE_SECONDS = 75
"""Longer than a proxy's own, so that a proxy never reuses a connection that we are closing."""


async def wire(service: Service) -> None:
    settings = service.settings
    gateway = Gateway(service, await service.pool_for_keys("play"))
    roster, watches = gateway.roster, gateway.watches
    await gateway.courier.start()
    service.every(_TAIL_CHECK_SECONDS, watches.check_all)
    service.every(_TAIL_CHECK_SECONDS, watches.catch_up, or_when=watches.fell_behind)
    service.every(_RECORD_SECONDS, roster.publish_changes)
    await service.bus.listen(NOTICES, roster.deliver)
    await service.answer(WhoIsPresent, roster.who_is_present, every_replica=True)
    await feeds.follow(service, ACCOUNT_CHANGES, roster.recheck)

    if settings.listen_fd is None:
        listener = socket.create_server((settings.host, settings.port))
    else:
        listener = socket.socket(fileno=settings.listen_fd)
    serve_http(
        service,
        Admission(create_app(gateway), gateway.courier),
        listener,
        ws=partial(Upgrade, gateway),
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
    )
    service.on_stop.push_async_callback(roster.close_all)
    service.every(_BEAT_SECONDS, gateway.courier.beat)
