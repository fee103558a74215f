"""The ``overfold`` command. Each module parses, calls and shows, and imports heavy packages only when run."""

import re
import sys
from typing import Annotated

import typer

import overfold
from overfold.cli import calculator, serve
from overfold.cli.output import fail
from overfold.errors import InputError

app = typer.Typer(
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(calculator.app)
app.add_typer(serve.app)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """How often to defend or bluff, and with which hands. With no command, opens the app."""
    if version:
        print(f"overfold {overfold.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()


def main(arguments: list[str] | None = None) -> None:
    """Run a command. Bad input exits with 2 and one line."""
    arguments = sys.argv[1:] if arguments is None else arguments
    # A true minus sign keeps a negative amount from being taken for an option, so its field can refuse it.
    arguments = [re.sub(r"^-(?=[\d.$€£]|inf)", "−", argument) for argument in arguments]
    try:
        app(arguments, prog_name="overfold")
    except InputError as error:
        fail(f"{error.field.replace('_', '-')}: {error.reason}")
