"""PokerStars in other languages, as tables that put each line into its English.

In a phrase, ``{name}`` is a player, ``{n}`` and ``{to}`` are amounts, and ``{rest}`` is kept as it is. A line with
chips that no phrase fits is refused, and so is a hand that does not add up, so a wrong word cannot be read wrongly.
"""

# ruff: noqa: RUF001
import functools
import re
from typing import NamedTuple

from overfold.histories.text import lines_of


class Language(NamedTuple):
    name: str
    starts: list[str]
    """Up to the hand's number. Each opens with plain letters, to be found quickly."""
    header: dict[str, str]
    phrases: dict[str, str]
    all_in: str
    amount: str = r"[$€£]? ?\d[\d.,]*(?: ?[$€£])?"

    @property
    def start(self) -> str:
        return "|".join(self.starts)


_SEAT, _TOTAL = "Seat {seat}: {name} ({n} in chips{rest}", "Total pot {n} | Rake {to}"
_SMALL, _BIG, _ANTE = (f"{{name}}: posts {what} {{n}}" for what in ("small blind", "big blind", "the ante"))
_BOTH, _DEALT = "{name}: posts small & big blinds {n}", "Dealt to {name} [{rest}"
_FOLD, _CHECK, _CALL, _BET = "{name}: folds", "{name}: checks", "{name}: calls {n}", "{name}: bets {n}"
_RAISE, _RETURN = "{name}: raises {n} to {to}", "Uncalled bet ({n}) returned to {name}"
_WON, _SHOWS = "{name} collected {n} from pot", "{name}: shows [{rest}"
_SHOWED, _SUMMARY = "Seat {seat}: {name} showed [{rest}", "*** SUMMARY ***"
_FLOP, _TURN, _RIVER = (f"*** {street} ***{{rest}}" for street in ("FLOP", "TURN", "RIVER"))
_CHAT = '{name} said, "{rest}'

LANGUAGES = (
    Language(
        "Spanish",
        [r"Mano n\.? ?[º°] ?(?=\d+ de )"],
        {r" de (?:\w+ de )?PokerStars": "", r"Torneo n\.? ?[º°] ?": "Tournament #"},
        {
            '{name} dijo, "{rest}': _CHAT,
            "Asiento {seat}: {name} ({n} en fichas{rest}": _SEAT,
            "Asiento {seat}: {name} muestra [{rest}": _SHOWED,
            "Asiento {seat}: {name} descartó sin mostrar [{rest}": _SHOWED,
            "{name}: pone la ciega pequeña {n}": _SMALL,
            "{name}: pone la ciega grande {n}": _BIG,
            "{name}: pone las ciegas pequeña y grande {n}": _BOTH,
            "{name}: pone el ante {n}": _ANTE,
            "{name}: pone ante {n}": _ANTE,
            "Repartidas a {name} [{rest}": _DEALT,
            "{name}: se retira": _FOLD,
            "{name}: se retira [{rest}": _FOLD,
            "{name}: pasa": _CHECK,
            "{name}: iguala {n}": _CALL,
            "{name}: apuesta {n}": _BET,
            "{name}: sube {n} a {to}": _RAISE,
            "La apuesta no igualada ({n}) ha sido devuelta a {name}": _RETURN,
            "{name} se lleva {n} del bote{rest}": _WON,
            "{name}: muestra [{rest}": _SHOWS,
            "*** RESUMEN ***": _SUMMARY,
            "Bote total {n} {rest}| Comisión {to}": _TOTAL,
        },
        " y está all-in",
    ),
    Language(
        "French",
        [rf"{word} (?:Zoom )?PokerStars(?: Zoom)? n ?[º°] ?" for word in ("Main", "Partie")],
        {r"Tournoi (?:n ?[º°] ?|#)": "Tournament #"},
        {
            '{name} a dit, "{rest}': _CHAT,
            "Siège {seat}: {name} ({n} en jetons{rest}": _SEAT,
            "Place {seat}: {name} ({n} en jetons{rest}": _SEAT,
            "{name}: met la petite blind. {n}": _SMALL,
            "{name}: met la grosse blind. {n}": _BIG,
            "{name}: met l'ante. {n}": _ANTE,
            "Distribuées à {name} [{rest}": _DEALT,
            "Distribuées {name} [{rest}": _DEALT,
            "{name}: se couche.": _FOLD,
            "{name}: passe.": _FOLD,
            "{name}: parole.": _CHECK,
            "{name}: suit. {n}": _CALL,
            "{name}: mise. {n}": _BET,
            "{name}: relance. {n} à {to}": _RAISE,
            "Mise non suivie ({n}) retournée à {name}": _RETURN,
            "{name} a remporté {n} {rest}": _WON,
            "{name}: montre [{rest}": _SHOWS,
            "*** TOURNANT ***{rest}": _TURN,
            "*** RIVIÈRE ***{rest}": _RIVER,
            "*** RÉSUMÉ ***": _SUMMARY,
            "Pot total {n} {rest}| Commission {to}": _TOTAL,
        },
        " et est all-in",
        r"[$€£]?\d[\d.,]*(?: \d{3}){0,5}(?: ?[$€£])?",
    ),
    Language(
        "Portuguese",
        [r"Mão (?:Zoom )?PokerStars(?: Zoom)? #"],
        {"Torneio #": "Tournament #"},
        {
            '{name} disse, "{rest}': _CHAT,
            "Lugar {seat}: {name} ({n} em fichas{rest}": _SEAT,
            "Lugar {seat}: {name} mostrou [{rest}": _SHOWED,
            "Lugar {seat}: {name} escondeu as cartas [{rest}": _SHOWED,
            "{name}: paga o small blind {n}": _SMALL,
            "{name}: paga o big blind {n}": _BIG,
            "{name}: coloca ante {n}": _ANTE,
            "{name} recebe [{rest}": _DEALT,
            "{name}: desiste": _FOLD,
            "{name}: desiste [{rest}": _FOLD,
            "{name}: passa": _CHECK,
            "{name}: iguala {n}": _CALL,
            "{name}: aposta {n}": _BET,
            "{name}: aumenta {n} para {to}": _RAISE,
            "Aposta não-igualada ({n}) voltou para {name}": _RETURN,
            "{name} recebeu {n} do pote{rest}": _WON,
            "{name} ganha {rest}": "{name} wins",  # A bounty, or the tournament.
            "{name} ganhou {rest}": "{name} wins",
            "{name} terminou {rest}": "{name} finished",
            "{name} acabou {rest}": "{name} finished",
            "{name} Acabou {rest}": "{name} finished",
            "{name}: mostra [{rest}": _SHOWS,
            "*** SUMÁRIO ***": _SUMMARY,
            "Total pote {n} {rest}| comissão {to}": _TOTAL,
        },
        " e está all-in",
    ),
    Language(
        "Russian",
        [r"Раздача (?:Zoom )?PokerStars(?: Zoom)? №"],
        {
            "Холдем Безлимитный": "Hold'em No Limit",
            "Холдем Пот-лимит": "Hold'em Pot Limit",
            "Турнир №": "Tournament #",
            "Омаха": "Omaha",
        },
        {
            '{name} сказал, "{rest}': _CHAT,
            "Место {seat}: {name} ({n} фишек{rest}": _SEAT,
            "Место {seat}: {name} открыл [{rest}": _SHOWED,
            "Место {seat}: {name} сбросил [{rest}": _SHOWED,
            "{name}: ставит малый блайнд {n}": _SMALL,
            "{name}: ставит большой блайнд {n}": _BIG,
            "{name}: ставит анте {n}": _ANTE,
            "Карты {name} [{rest}": _DEALT,
            "{name}: делает фолд": _FOLD,
            "{name}: делает фолд [{rest}": _FOLD,
            "{name}: делает чек": _CHECK,
            "{name}: делает колл {n}": _CALL,
            "{name}: делает бет {n}": _BET,
            "{name}: делает рейз {n} {to}": _RAISE,
            "Неуравненная ставка ({n}) возвращается игроку {name}": _RETURN,
            "{name} получил {n} ({rest}": _WON,
            "{name}: открывает [{rest}": _SHOWS,
            "*** ФЛОП ***{rest}": _FLOP,
            "*** ТЕРН ***{rest}": _TURN,
            "*** РИВЕР ***{rest}": _RIVER,
            "*** ИТОГ ***": _SUMMARY,
            "Общий банк {n} {rest}| Доля {to}": _TOTAL,
        },
        " и олл-ин",
    ),
)

_DAY_FIRST = re.compile(r" - (\d\d?)[-./](\d\d?)[-./](\d{4}) ")
_TABLE = re.compile(r"\w+ ['\"«].*[#№º°] ?(\d+)\D*")
"""The second line, whose last number is the button's seat in every language."""
_GAP_IN_AMOUNT = re.compile(r"(?<=[$€£]) (?=\d)|(?<=\d) (?=\d{3}\b)")


def language_of(text: str) -> Language | None:
    return next((each for each in LANGUAGES if re.match(each.start, text)), None)


def in_english(text: str, language: Language) -> str:
    header, *lines = (
        line.replace(" : ", ": ") if language.name == "French" else line for line in lines_of(text)
    )
    for words, english in {language.start: "PokerStars Hand #", **language.header}.items():
        header = re.sub(words, english, header, count=1)
    header = _GAP_IN_AMOUNT.sub("", _DAY_FIRST.sub(r" - \3/\2/\1 ", header, count=1))
    if lines and (table := _TABLE.fullmatch(lines[0])):
        lines[0] = f"Seat #{table[1]} is the button"
    return "\n".join([header, *(_line(line.removesuffix(language.all_in), language.name) for line in lines)])


@functools.lru_cache(maxsize=1 << 12)
def _line(line: str, language: str) -> str:
    for pattern, english in _patterns(language):
        if found := pattern.fullmatch(line):
            amounts = {
                key: text.replace(" ", "") for key, text in found.groupdict().items() if key in ("n", "to")
            }
            return english.format_map(found.groupdict() | amounts)
    return line


@functools.cache
def _patterns(name: str) -> list[tuple[re.Pattern[str], str]]:
    (language,) = (each for each in LANGUAGES if each.name == name)
    parts = {"name": ".{1,200}?", "seat": r"\d+", "rest": ".*", "n": language.amount, "to": language.amount}
    groups = {key: f"(?P<{key}>{pattern})" for key, pattern in parts.items()}
    patterns = []
    for phrase, english in language.phrases.items():
        literal = re.escape(phrase).replace(r"\{", "{").replace(r"\}", "}")
        patterns.append((re.compile(literal.format_map(groups)), english))
    return patterns
