"""Everything that a program can rely on, as one line a fact. Run this module to add today's facts to the list."""

import inspect
import typing
from dataclasses import fields, is_dataclass
from pathlib import Path

import typer

import overfold
from overfold.cli import build_app
from overfold.players.importing.adding import ImportReport
from overfold.players.importing.imports import Removal
from overfold.review.batch import BatchReport
from overfold.review.grades import Review
from overfold.strategy.node import Node
from overfold.survey.running import RunReport
from overfold.web.answering import Problem
from overfold.web.app import create_app

PROMISED = Path(__file__).with_name("surface.txt")


def library():
    for thing in (*(getattr(overfold, name) for name in overfold.__all__), Node):
        yield f"python {thing.__name__}" + ("" if thing in (Node, overfold.Solution) else _arguments(thing))
        for name, member in vars(thing).items() if inspect.isclass(thing) else ():
            if not name.startswith("_") and name not in getattr(thing, "__dataclass_fields__", ()):
                method = inspect.isfunction(member) or isinstance(member, classmethod)
                yield f"python {thing.__name__}.{name}" + (_arguments(getattr(thing, name)) if method else "")


def attributes():
    """Of real objects, and of every dataclass that they hold or that the library returns."""
    spot, bet = ("AA,43s", "QQ", "Ks9h5d2c7h"), overfold.Bet(100, 66)
    solution = overfold.solve(overfold.Spot(spot[2], *spot[:2]))
    waiting = [
        overfold.InputError("", ""), solution, solution.spot, solution.node(), solution.node().combos(),
        overfold.solve(overfold.Spot(spot[2], *spot[:2], middle_range="JJ")).facing_bet,
        solution.facing_bet, overfold.range_equity(*spot),
        overfold.plan_defence(*spot, bet), overfold.plan_bluffs(*spot, bet),
        overfold.plan_streets(1, 9), overfold.icm_bet([9, 9], [1], bettor=1, caller=2, pot=1, bet=1),
        bet, bet.semibluff(0.5, 0.1), bet.against_folds(0.5), overfold.Lock("", "check", 0.5),
    ]  # fmt: skip
    for thing in waiting:
        if isinstance(thing, list | tuple):
            waiting += thing[:1]
        elif type(thing).__module__.startswith("overfold"):
            public = {name: value for name, value in vars(thing).items() if not name.startswith("_")}
            yield from (f"python {type(thing).__name__}.{name}" for name in public)
            waiting += public.values()


def _arguments(function):
    """Positional arguments in their order; each keyword is a fact of its own, so that more can be added."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    positional = ", ".join(each.name for each in parameters if each.kind is not each.KEYWORD_ONLY)
    keywords = [
        f"\npython {function.__qualname__} {each.name}="
        for each in parameters
        if each.kind is each.KEYWORD_ONLY
    ]
    return f"({positional})" + "".join(keywords)


def commands(group=None, prefix="overfold"):
    for name, command in (group or typer.main.get_command(build_app())).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"command {prefix} {name}"
            yield from (
                f"command {prefix} {name} {flag}"
                for each in command.params
                for flag in each.opts
                if flag[0] == "-"
            )


def api():
    description = create_app().openapi()
    schemas = description["components"]["schemas"]
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            name = f"{method.upper()} {path}"
            yield f"route {name}"
            yield from (
                f"route {name} ?{each['name']}"
                for each in route.get("parameters", ())
                if each["in"] == "query"
            )
            yield from (f"route {name} takes {key}" for key in _keys(route.get("requestBody", {}), schemas))
            reply = next(reply for status, reply in route["responses"].items() if status[0] == "2")
            yield from (f"route {name} gives {key}" for key in _keys(reply, schemas))


def _keys(schema, schemas, prefix=""):
    if isinstance(schema, list):
        for each in schema:
            yield from _keys(each, schemas, prefix)
    elif isinstance(schema, dict):
        if "$ref" in schema:
            schema = schemas[schema["$ref"].rpartition("/")[2]]
        for key, inner in schema.get("properties", {}).items():
            yield prefix + key
            yield from _keys(inner, schemas, f"{prefix}{key}.")
        yield from _keys([inner for key, inner in schema.items() if key != "properties"], schemas, prefix)


def documents():
    """The JSON of commands whose routes answer with a job, and so have no schema."""

    def keys(kind, prefix):
        for field in fields(kind) if is_dataclass(kind) else ():
            yield prefix + field.name
            yield from keys(field.type, f"{prefix}{field.name}.")
        for inner in typing.get_args(kind):
            yield from keys(inner, prefix)

    for kind, prefix in (
        (ImportReport, "import "),
        (Removal, "imports remove "),
        (Review, "review "),
        (BatchReport, "review all "),
        (RunReport, "survey run "),
        (Problem, "422 "),
    ):
        yield from (f"json {key}" for key in keys(kind, prefix))


def surface():
    return set("\n".join([*library(), *attributes(), *commands(), *api(), *documents()]).splitlines())


if __name__ == "__main__":
    known = set(PROMISED.read_text().splitlines()) if PROMISED.exists() else set()
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(known | surface())))
