"""Wires the match service."""

from functools import partial

from qorgan_contracts.commands import ORDERS
from qorgan_contracts.matches import SOCKET_CHANGES
from qorgan_contracts.operations import SetClocks, ShowClocks
from qorgan_contracts.reports import FileReport, ListReports, ResolveReport
from qorgan_match import clocks, reports, side_records
from qorgan_match.writer import Writer
from qorgan_runtime.chain import Signer
from qorgan_runtime.lexicon import LiveLexicon
from qorgan_runtime.service import Service

_EXPIRE_SECONDS = 3600


async def wire(service: Service) -> None:
    signer = Signer(service.settings.required("signing_key"))
    lexicon = LiveLexicon(service)
    await lexicon.start()

    writer = Writer(service, lexicon, signer)
    service.spawn(writer.run())
    service.spawn(writer.announce_endings())
    service.on_stop.push_async_callback(writer.finish)
    await service.bus.listen(ORDERS, writer.receive, queue=service.name)

    record_socket_changes = partial(side_records.record_socket_changes, service.db)
    await service.bus.listen(SOCKET_CHANGES, record_socket_changes, queue=service.name)
    service.every(_EXPIRE_SECONDS, partial(side_records.expire, service.db))

    await service.answer(FileReport, partial(reports.file, service.db))
    await service.answer(ListReports, partial(reports.page, service.db))
    await service.answer(ResolveReport, partial(reports.resolve, service.db))
    service.every(_EXPIRE_SECONDS, partial(reports.expire, service.db))

    await service.answer(ShowClocks, lambda _: clocks.show(service.db))
    await service.answer(SetClocks, partial(clocks.set_paused, service.db))
