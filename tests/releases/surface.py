"""What the product has and what the manual shows, each as one line a fact. What is in both is promised.

Run this module to add newly documented facts to surface.txt.
"""

import inspect
import pkgutil
import re
import typing
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path

import typer

import overfold
from overfold.cli import build_app
from overfold.store.database import Database
from overfold.web.app import create_app

ROOT = Path(__file__).parents[2]
PROMISED = Path(__file__).with_name("surface.txt")

# Routes that answer with a job have no schema for their result, so it is found by its class's name.
JOB_RESULTS = {
    "import": "ImportReport",
    "imports": "Removal",
    "review": "Review",
    "review --all": "BatchReport",
    "survey run": "RunReport",
}


def present():
    return {*_signatures(), *_attributes(), *_commands(), *_routes(), *_job_results()}


def shown():
    """It may hold more than there is, since a flag that stands alone is taken for every command on its page."""
    flags = {fact for page in (ROOT / "docs").glob("*.md") for fact in _shown_commands(page)}
    return {*_shown_library(), *flags, *_shown_api(flags)}


def promised():
    return set(PROMISED.read_text().splitlines())


# The product


def _examples():
    """What each row of the manual's table of names returns."""
    ranges, board, bet = ("AA,43s", "QQ"), "Ks9h5d2c7h", overfold.Bet(100, 66)
    solution = overfold.solve(overfold.Spot(board, *ranges))
    preflop = overfold.solve_table(overfold.PreflopTable([10, 10], all_in_or_fold=True))
    return {
        "Bet": bet,
        "Bet.semibluff": bet.semibluff(0.5, 0.1),
        "Bet.against_folds": bet.against_folds(0.5),
        "Rake": overfold.Rake(0.05),
        "plan_streets": overfold.plan_streets(1, 9),
        "icm_bet": overfold.icm_bet([9, 9], [1], bettor=1, caller=2, pot=1, bet=1),
        "Range": overfold.Range("AA"),
        "range_equity": overfold.range_equity(*ranges, board),
        "plan_defence": overfold.plan_defence(*ranges, board, bet),
        "plan_bluffs": overfold.plan_bluffs(*ranges, board, bet),
        "Spot": solution.spot,
        "Lock": overfold.Lock("", "check", 0.5),
        "Solution": solution,
        "Solution.node": solution.node(),
        "node.combos": solution.node().combos(),
        "node.gap": solution.node("bet 75%").gap,
        "PreflopTable": preflop.table,
        "PreflopSolution": preflop,
        "PreflopSolution.node": preflop.node("allin"),
        "InputError": overfold.InputError("", ""),
    }


def _public(thing):
    return [name for name in dir(thing) if not name.startswith("_")]


def _signatures():
    named = {name: getattr(overfold, name) for name in overfold.__all__}
    classes = {name: each for name, each in named.items() if inspect.isclass(each)}
    classes["node"] = type(_examples()["Solution.node"])
    classes["decision"] = type(_examples()["PreflopSolution.node"])
    for owner, kind in classes.items():
        named |= {f"{owner}.{name}": getattr(kind, name) for name in _public(kind)}
    for name, thing in named.items():
        if inspect.isclass(thing) or inspect.isfunction(thing) or inspect.ismethod(thing):
            parameters = [
                each for each in inspect.signature(thing).parameters.values() if each.name != "self"
            ]
            keywords = [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]
            yield from _signature(
                name, [each.name for each in parameters if each.name not in keywords], keywords
            )


def _signature(name, positional, keywords):
    """Each keyword is a fact of its own, so that more can be added."""
    return [f"python {name}({', '.join(positional)})", *(f"python {name}({each}=)" for each in keywords)]


def _attributes():
    def paths(thing, depth):
        while isinstance(thing, list | tuple) and thing:
            thing = thing[0]
        for name in _public(thing) if type(thing).__module__.startswith("overfold") else ():
            yield name
            if depth:
                yield from (f"{name}.{inner}" for inner in paths(getattr(thing, name), depth - 1))

    for name, thing in _examples().items():
        yield from (f"python {name} has {path}" for path in paths(thing, depth=1))


def _commands(group=None, prefix=""):
    for name, command in (group or typer.main.get_command(build_app())).commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, f"{name} ")
        else:
            yield f"command {prefix}{name}"
            flags = (flag for each in command.params for flag in each.opts if flag.startswith("--"))
            yield from (f"command {prefix}{name} {flag}" for flag in flags)


def _route(text):
    return "route " + re.sub(r"\{\w+\}", "{}", text.replace("/api/v1", ""))


def _routes():
    description = create_app(Database(Path("unused"))).openapi()
    schemas = description["components"]["schemas"]
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            yield (name := _route(f"{method.upper()} {path}"))
            query = [each["name"] for each in route.get("parameters", ()) if each["in"] == "query"]
            body = _keys(route.get("requestBody", {}), schemas)
            yield from (f"{name} takes {key}" for key in (*query, *body))
            reply = next(reply for status, reply in route["responses"].items() if status[0] == "2")
            yield from (f"{name} gives {key}" for key in _keys(reply, schemas))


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


def _job_results():
    def keys(kind, prefix):
        for field in fields(kind) if is_dataclass(kind) else ():
            yield prefix + field.name
            yield from keys(field.type, f"{prefix}{field.name}.")
        for inner in typing.get_args(kind):
            yield from keys(inner, prefix)

    names = (each.name for each in pkgutil.walk_packages(overfold.__path__, "overfold."))
    modules = [import_module(name) for name in names if name != "overfold.__main__"]
    classes = {name: each for module in modules for name, each in vars(module).items() if is_dataclass(each)}
    for command, name in JOB_RESULTS.items():
        yield from keys(classes[name], f"command {command} gives ")


# The manual


def _spans(text):
    return re.findall(r"`([^`\n]+)`", text)


def _table(heading):
    """The cells of each row under a heading of the page on programming."""
    section = (ROOT / "docs/programming.md").read_text("utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    return [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("| ")][1:]


def _shown_keys(cell):
    """``rows: [{a, b}]`` shows rows, rows.a and rows.b."""
    for span in _spans(cell):
        parents, last = [], ""
        for token in re.findall(r"\w+|[{}]", span):
            if token == "{":
                parents.append(last)
            elif token == "}":
                parents.pop()
            else:
                last = token
                yield ".".join([*parents, token])


def _shown_library():
    for names, _, attributes in _table("Python"):
        for name, arguments in re.findall(r"`([\w.]+)\((.*?)\)`", names):
            positional, _, keywords = arguments.partition("*")
            yield from _signature(name, re.findall(r"\w+", positional), re.findall(r"\w+", keywords))
        owner, _, arguments = _spans(names)[0].partition("(")
        keys = list(_shown_keys(attributes))
        if "its arguments" in attributes:
            keys += re.findall(r"\w+", arguments)
        yield from (f"python {owner} has {key}" for key in keys)


def _shown_commands(page):
    text = page.read_text("utf-8")
    spans = [*_spans(text), *re.findall(r"^overfold .*", text, re.MULTILINE)]
    commands, for_all = set(), set()
    for span in spans:
        flags = re.findall(r"--[a-z-]+", span)
        if found := re.match(r"(?:overfold )?((?:survey )?[a-z]+)", span):
            commands.add(found[1])
            yield from (f"command {found[1]} {flag}" for flag in flags)
        else:
            for_all.update(flags)
    for command in commands:
        yield f"command {command}"
        yield from (f"command {command} {flag}" for flag in for_all)


def _shown_api(flags):
    """A route takes the flags that the manual shows for its command, and what its row names."""
    for commands, routes, cell in _table("JSON"):
        keys, takes = list(_shown_keys(cell)), _spans(routes)
        for command in _spans(commands):
            yield from (f"command {command} gives {key}" for key in keys)
            prefix = f"command {command.removesuffix(' --all')} --"
            takes += [
                each.removeprefix(prefix).replace("-", "_") for each in flags if each.startswith(prefix)
            ]
        takes += [f"settings.{name}" for name in takes]
        for route in map(_route, re.findall(r"`([A-Z]+ /\S+)`", routes)):
            yield route
            yield from (f"{route} takes {name}" for name in takes)
            yield from (f"{route} gives {key}" for key in keys)


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | (present() & shown()))))
