from urllib.parse import urlencode

import pytest

from tests.reading import words


@pytest.fixture
def both(client, run, monkeypatch):
    """The words of a page and of its command, whose first fields are arguments."""
    monkeypatch.setattr("overfold.cli.output.console._width", 200)

    def both(path, command, fields, arguments=2):
        page = client.get(path + ("&" if "?" in path else "?") + urlencode(fields))
        assert page.status_code == 200, fields
        pairs = list(fields.items())
        flags = [word for name, value in pairs[arguments:] for word in (f"--{name.replace('_', '-')}", value)]
        outcome = run(command, *(value for _, value in pairs[:arguments]), *flags)
        return words(page.text), " ".join((outcome.out + outcome.err).split())

    return both
