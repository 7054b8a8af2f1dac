import re

import httpx

from tests.doors.scene import routes


def test_the_reference_covers_the_api_and_needs_no_other_host(stack):
    with httpx.Client(base_url=stack.url, timeout=60) as http:
        page, document = http.get("/docs"), http.get("/openapi.json").json()
        assert page.headers["content-security-policy"].startswith("default-src 'none'; style-src 'self';")
        assert "<script" not in page.text

        anchors = set(re.findall(r' id="([^"]+)"', page.text))
        in_the_api = {name for name, _, path in routes() if path.startswith("/api/")}
        described = {one["operationId"] for path in document["paths"].values() for one in path.values()}
        assert in_the_api == described <= anchors
        assert {"type-Hello", "type-WordPlayed"} <= anchors

        for link in set(re.findall(r'href="([^"]+)"', page.text)):
            assert link[1:] in anchors if link[0] == "#" else link[0] == "/" and http.get(link).is_success, (
                link
            )
        assert http.get("/schema").status_code == 404
