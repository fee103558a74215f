"""Bad input as a sentence for a player, who knows a field by its label or its flag and never by its name."""

import re
from collections.abc import Mapping

from overfold.errors import InputError
from overfold.text.display import upper_first

LABELS = {
    "action": "the action",
    "against": "the opponent",
    "all_in_or_fold": "the choice of all-in or fold",
    "answer": "the answer",
    "ante": "the ante",
    "app": "the app",
    "assume": "the choice of ranges to assume",
    "batch": "the upload",
    "bet": "the bet",
    "bets": "the list of bets",
    "bettor": "the bettor's seat",
    "big_blind_ante": "the big-blind ante",
    "blinds": "the list of blinds",
    "bluffs": "how often they bluff",
    "board": "the board",
    "body": "the request",
    "bounties": "the list of bounties",
    "bounty_paid": "the share of a bounty that is paid",
    "by": "the grouping",
    "call": "the amount to call",
    "caller": "the caller's seat",
    "calls": "the range of their calls",
    "cards": "the hand",
    "chance": "the chance",
    "change": "the change",
    "deal": "the deal",
    "grades": "the choice of when grades are shown",
    "skip_folds": "the choice to skip folds",
    "check_value": "the value of checking",
    "chip": "the amount to round bets to",
    "choices": "the list of choices",
    "close": "the choice of close decisions",
    "cluster": "the cluster",
    "cold_calls": "the choice of cold calls",
    "combo": "the hand",
    "count": "the number of questions",
    "csv": "the CSV file",
    "database": "the database",
    "defender": "the defender",
    "defender_bets": "the list of the defender's bets",
    "drill": "the drill",
    "effort": "the effort",
    "encoding": "the encoding",
    "equity": "the equity when called",
    "exploit": "the read",
    "facing": "the action faced",
    "file": "the file",
    "first": "the first range",
    "flops": "the choice of flops",
    "fold_equity": "the fold chance",
    "folds": "how often they fold",
    "four_bets": "the list of 4-bets",
    "frequency": "the frequency",
    "habit": "the habit",
    "hand": "the hand",
    "hands": "the range",
    "home": "the data folder",
    "hero": "the hero",
    "high": "the highest rate",
    "host": "the address to listen at",
    "html": "the report's file",
    "icm": "the tournament",
    "import": "the import",
    "include": "the list of flops to include",
    "ip_range": "the range in position",
    "job": "the job",
    "kind": "the kind of game",
    "limit": "the limit",
    "limps": "the choice of limps",
    "line": "the line",
    "lock": "the lock",
    "locks": "the list of locks",
    "low": "the lowest rate",
    "matchup": "the matchup",
    "matchups": "the list of matchups",
    "max_iterations": "the limit on iterations",
    "max_memory": "the limit on memory",
    "max_raises": "the limit on raises",
    "memory": "not enough memory",
    "middle_range": "the range in the middle",
    "mistakes": "your mistakes",
    "name": "the name",
    "number": "the number",
    "oop_range": "the range out of position",
    "opens": "the list of opens",
    "out": "the file to write",
    "path": "the file or folder",
    "player": "the player",
    "players": "the number of players",
    "port": "the port",
    "position": "the position",
    "pot": "the pot",
    "pot_with_bet": "the pot with the bet in it",
    "prizes": "the list of prizes",
    "raise_to": "the raise",
    "raiser": "the raiser's seat",
    "raiser_in": "what the raiser already had in",
    "rake": "the rake",
    "rake_cap": "the rake cap",
    "rake_fee": "the flat fee",
    "rake_fee_from": "the pot that the fee starts from",
    "rake_without_flop": "the choice of rake without a flop",
    "range": "the range",
    "reached": "the street reached",
    "read": "the read",
    "remove": "the import to remove",
    "replace": "permission to replace it",
    "resume": "the run to resume",
    "row": "the row",
    "run": "the run",
    "save": "the file to save",
    "seat": "the seat",
    "seats": "the pair of seats",
    "second": "the second range",
    "seed": "the seed",
    "series": "the matchup",
    "settings": "the list of settings",
    "since": "the first date",
    "site": "the site",
    "size": "the bet",
    "sizes": "the list of sizes",
    "solution": "the solution",
    "sort": "the order",
    "spot": "the spot",
    "stack": "the effective stack",
    "stacks": "the list of stacks",
    "stakes": "the choice of stakes",
    "straddle": "the straddle",
    "street": "the street",
    "streets": "the number of streets",
    "survey": "the survey",
    "table": "the table",
    "target": "the target exploitability",
    "text": "the text",
    "texture": "the texture",
    "threads": "the number of threads",
    "three_bets": "the list of 3-bets",
    "together": "whether sizes are solved together",
    "until": "the last date",
    "value": "the range of value hands",
    "version": "the file's version",
    "view": "the view",
    "vs": "their range",
    "who": "the choice of players",
    "whole_field": "your word that everyone left is at this table",
    "workers": "the number of workers",
}
"""By field. Each is singular, and holds the words of its label on a page as far as a sentence can."""

_WHOSE_SIZES = {None: "", "oop": " out of position", "middle": " in the middle", "ip": " in position"}
_SIZES_FIELD = re.compile(r"(?:(oop|middle|ip)_)?(flop|turn|river)_(bet|raise)")
_SIZES_KEY = re.compile(r"sizes\.(flop|turn|river)(?:\.(oop|middle|ip))?\.(bet|raise)")
_IN_MATCHUP = re.compile(r"matchups\.(\d+)\.(.+)")
_NAMED_IN_REASON = re.compile(r"(?<= )[a-z]+(?:_[a-z]+)+(?![^ ,;])")

# A reason that starts in one of these ways has the field for its subject. Any other is a sentence of its own.
_SINGULAR = re.compile(
    r"(is|was|has|does|did|must|needs|names|makes|comes|begins|only applies|cannot(?! read| write)|or hands|with the)\b"
)
_PLURAL = re.compile(r"(are|do|go|make|already|and|cannot all|on the flop)\b")


def in_words(error: InputError, flags: Mapping[str, str] | None = None) -> str:
    """``flags`` are those of the command that was run, by field.

    >>> in_words(InputError("ip_range", "has no hand left"), {"ip_range": "--ip"})
    'The range in position (--ip) has no hand left.'
    >>> in_words(InputError("board", "'Zz' is not a card"))
    "The board: 'Zz' is not a card."
    """
    flags = flags or {}

    def named(field: str) -> str:
        return f"{_label(field)} ({flags[field]})" if field in flags else _label(field)

    subject = named(_field_of(error.field))
    reason = _NAMED_IN_REASON.sub(lambda word: named(word[0]) if word[0] in LABELS else word[0], error.reason)
    if _PLURAL.match(reason):
        sentence = f"{subject.replace('list of ', '')} {reason}"
    elif _SINGULAR.match(reason):
        sentence = f"{subject} {reason}"
    else:
        sentence = f"{subject}: {reason}"
    stop = "" if sentence.endswith((".", "?")) else "."
    return upper_first(sentence) + stop


def in_file(field: str, name: str, error: InputError) -> InputError:
    """A fault in one of a file's settings, as a fault of that file. No flag is to blame for it.

    >>> in_words(in_file("spot", "a.toml", InputError("pot", "must be more than zero")), {"pot": "--pot"})
    'The spot: in a.toml, the pot must be more than zero.'
    """
    sentence = in_words(error)
    return InputError(field, f"in {name}, {sentence[0].lower()}{sentence[1:]}")


def _field_of(key: str) -> str:
    """A list of sizes has one name in a spot file, and another in a form or a command."""
    if found := _SIZES_KEY.fullmatch(key):
        street, position, kind = found.groups()
        return "_".join(filter(None, (position, street, kind)))
    return key


def _label(field: str) -> str:
    """What has no label is a key in a file or a parameter of a request, which is shown as it was written."""
    if found := _SIZES_FIELD.fullmatch(field):
        position, street, kind = found.groups()
        return f"the list of {street} {kind}s{_WHOSE_SIZES[position]}"
    if found := _IN_MATCHUP.fullmatch(field):
        return f"in matchup {found[1]}, {_label(_field_of(found[2]))}"
    return LABELS.get(field, f"the setting {field}")
