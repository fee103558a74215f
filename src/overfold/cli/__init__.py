"""The ``overfold`` command. Each module parses, calls and shows."""

import os
import re
import sys
from contextlib import nullcontext
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import overfold
from overfold.cli.output import fail, show_log
from overfold.errors import InputError
from overfold.system.files import guarding_inputs
from overfold.text.problems import in_words
from overfold.text.terminal import visible

# Only the module of the command that was asked for is imported, so the calculator starts at once.
_MODULES = {
    "serve": ("serve",),
    "calculator": ("calc", "odds"),
    "streets_and_icm": ("streets", "icm"),
    "ranges": ("range", "ranges", "equity", "defend", "bluff"),
    "solve": ("solve",),
    "preflop": ("preflop",),
    "survey": ("survey",),
    "train": ("train", "progress"),
    "audit": ("import", "imports", "audit"),
    "results": ("results", "hands", "assume"),
    "review": ("review",),
    "mistakes": ("mistakes",),
    "leaks": ("leaks",),
}


class _Commands(TyperGroup):
    def invoke(self, context: Any) -> Any:
        """Typer prints its own errors, whose ``message`` may quote an argument such as a file's name."""
        try:
            return super().invoke(context)
        except Exception as error:
            if hasattr(error, "message"):
                error.message = visible(str(error.message))
            raise


def build_app(command: str = "") -> typer.Typer:
    """With one command's module, or else with all."""
    app = typer.Typer(
        cls=_Commands,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_start)
    for module in [module for module, commands in _MODULES.items() if command in commands] or _MODULES:
        app.add_typer(import_module(f"overfold.cli.{module}").app)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Run a command. Bad input exits with 2 and one line."""
    arguments = sys.argv[1:] if arguments is None else arguments
    # A true minus sign keeps a negative amount from being taken for an option, so its field can refuse it.
    arguments = [re.sub(r"^-(?=[\d.$€£]|inf)", "−", argument) for argument in arguments]
    show_log()
    command = arguments[0] if arguments else "--version"
    # It and the bare command need only the lightest module; the shell's completion, all.
    if command == "--version":
        command = "" if "_OVERFOLD_COMPLETE" in os.environ else "serve"
    try:
        # The app reads files for as long as it runs, and writes none that the user names.
        with nullcontext() if command == "serve" else guarding_inputs():
            build_app(command)(arguments, prog_name="overfold")
    except InputError as error:
        fail(in_words(error, _flags(arguments)))
    except Exception as error:
        fail(import_module("overfold.system.faults").explain_fault(error), code=1)


def _flags(arguments: list[str]) -> dict[str, str]:
    """Those of the command that these arguments ran, by the field that each fills in."""
    command: Any = typer.main.get_command(build_app(arguments[0] if arguments else "serve"))
    for word in arguments:
        command = getattr(command, "commands", {}).get(word, command)
    return {each.name: each.opts[0] for each in command.params if each.param_type_name == "option"}


def _start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """How often to defend or bluff, and with which hands. With no command, opens the app."""
    if version:
        print(f"overfold {overfold.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        import_module("overfold.cli.serve").serve()
