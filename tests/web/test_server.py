import pytest
import uvicorn

from overfold.web import server
from overfold.web.app import create_app


@pytest.mark.parametrize("address", ["/", "/?pot=x", "/learn", "/api/v1/calc?pot=100&bet=66", "/nowhere"])
def test_head_is_answered_as_get_is(client, address):
    head, get = client.head(address), client.get(address)
    assert (head.status_code, head.headers, head.content) == (get.status_code, get.headers, b"")


def test_the_protocol_that_limits_a_request_is_asked_for(monkeypatch):
    chosen = []
    monkeypatch.setattr(uvicorn.Server, "run", lambda self, sockets: chosen.append(self.config.http))
    server.run(None, create_app(None))
    assert chosen == ["h11"]
