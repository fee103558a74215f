"""Declaring a command's options."""

from typing import Any

import typer


def takes(metavar: str, text: str) -> Any:
    """An option with a value, which the help calls ``metavar``."""
    return typer.Option(metavar=metavar, help=text)
