import asyncio
from urllib.parse import urlsplit

from qorgan_gateway import errors
from tests.support.waiting import eventually


async def test_a_client_that_hangs_up_within_its_request_is_not_a_failure_of_ours(start, monkeypatch):
    statuses, respond = [], errors.Response

    def note_status(*arguments, status_code, **options):
        statuses.append(status_code)
        return respond(*arguments, status_code=status_code, **options)

    monkeypatch.setattr(errors, "Response", note_status)
    address = urlsplit((await start("gateway")).url)
    _, writer = await asyncio.open_connection(address.hostname, address.port)
    writer.write(b"POST /api/v1/auth/telegram HTTP/1.1\r\nHost: test\r\nContent-Length: 100\r\n\r\n{")
    writer.close()
    assert await eventually(lambda: statuses) == [400]
