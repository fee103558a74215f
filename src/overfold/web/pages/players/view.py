"""What players/page.html is given: how a player is doing, where they lose, and what the others do wrong."""

from dataclasses import asdict, dataclass, fields, replace

from overfold.charts.results import results_chart
from overfold.charts.style import Figure
from overfold.errors import InputError
from overfold.exploit.leads import POOL, drill_against, name_of, read_drills
from overfold.exploit.question import ExploitQuestion, question_for, question_for_calls
from overfold.histories.stakes import kind_of
from overfold.leaks.reads import BestRead
from overfold.leaks.report import leaks
from overfold.players.audit.hands import of_calls, of_row
from overfold.players.audit.practice import NOT_FIRST_BETS, DrillOffer, no_drill, row_drill
from overfold.players.audit.report import Audit, audit
from overfold.players.audit.rows import AuditRow, typical_bet
from overfold.players.audit.selection import AUTO, AuditQuestion
from overfold.players.results.habits import TABLED, TERMS, SeatHabits
from overfold.players.results.hands import HandList
from overfold.players.results.kinds import pool_stakes
from overfold.players.results.winnings import (
    Results,
    ResultsQuestion,
    curve_of,
    results,
)
from overfold.players.scope import pool_sites
from overfold.store.database import Database
from overfold.store.finding import games_played
from overfold.store.scope import MANY
from overfold.text.display import likely_rate, percent
from overfold.text.glossary import Term
from overfold.web.addresses import amount, link
from overfold.web.jobs import JobStatus
from overfold.web.pages.players.audit_view import AuditView, audit_view, standalone_page
from overfold.web.pages.players.leaks_view import ChangesPanel
from overfold.web.pages.players.tips import Links, Tips, tips_in


@dataclass(frozen=True, kw_only=True)
class PlayersPage(AuditQuestion):
    money: str = ""
    """What the results are split by."""

    @property
    def audit(self) -> AuditQuestion:
        """The pool's page has a ``hero`` only to pass it on to the pages that it leads to."""
        asked = AuditQuestion(**{field.name: getattr(self, field.name) for field in fields(AuditQuestion)})
        return replace(asked, hero="") if self.who == POOL else asked


@dataclass(frozen=True)
class Winnings:
    results: Results
    chart: Figure
    whose: dict[str, str]
    """The fields that name this player and these hands."""

    @property
    def adjusted_likely(self) -> str:
        ends = self.results.total and self.results.total.all_in_adjusted_interval
        return likely_rate(ends) if ends else ""


@dataclass(frozen=True)
class SeatTable:
    """For players/habits.html."""

    rows: list[SeatHabits]
    terms: dict[str, Term]
    """Of the habits that are shown."""
    whose: dict[str, str]
    """The fields that list just the hands that are counted."""
    notes: list[str]


@dataclass(frozen=True)
class Others:
    """The pool's audit, on the hero's page."""

    tips: Tips
    scope: str
    """Empty unless it is of other hands than the page."""
    address: str
    drill: str
    """Of all its reads. It is empty where they cannot be dealt."""


@dataclass(frozen=True)
class PlayersView(AuditView):
    changes: ChangesPanel | None = None
    winnings: Winnings | None = None
    seats: SeatTable | None = None
    others: Others | None = None
    downloaded: dict[str, str] | None = None
    """The question for the downloads."""


@dataclass(frozen=True)
class PlayedView:
    """For players/played.html."""

    report: HandList


@dataclass(frozen=True)
class HabitMenu:
    """For the form of players/played.html."""

    habit_names: tuple[str, ...] = tuple(term.name for term in TERMS.values())


def players_view(database: Database, page: PlayersPage, grading: JobStatus | None = None) -> PlayersView:
    """``grading`` is the job that is grading before the flop."""
    question = page.audit
    view = audit_view(database, question)
    report = view.report
    links = _row_links(database, page, report)
    view = replace(
        view,
        links=links,
        tips=tips_in(report, links, _call_links(database, page, report)),
        gap_links={
            gap.row: Links({"Hands": _to_hands(question, report.rows[gap.row], like=True)})
            for gap in report.gaps
        },
    )
    whose = page.whose | ({"player": report.subject} if report.subject in MANY else {})
    found = _results(database, whose, page.money)
    changes = leaks(database, page) if found and found.total else None
    if changes and changes.coverage.sampled:
        view = replace(view, surveyed=False)
    return PlayersView(
        **vars(view),
        changes=ChangesPanel(changes, page.whose, grading) if changes and changes.coverage.hands else None,
        winnings=_winnings(database, page, found) if found and found.total else None,
        seats=_seat_table(database, whose, found) if found else None,
        others=_others(database, page, changes.read if changes else None)
        if found and report.subject == "hero"
        else None,
        downloaded=asdict(question) | {"money": page.money},
    )


def downloaded_report(database: Database, page: PlayersPage) -> bytes:
    """All that the page shows, as one file. Its findings lead nowhere, since it is read without the app."""
    return standalone_page(players_view(database, page), page.money)


def _others(database: Database, own: PlayersPage, best: BestRead | None) -> Others:
    sites, stakes = pool_sites(database, own), pool_stakes(database, own)
    page = replace(own, who=POOL, player="", money="", by=AUTO, site=sites, stakes=stakes)
    report = audit(database, page.audit)
    drill = _to_train(page, drill_against(database, page.audit, report))
    return Others(
        tips_in(report, _row_links(database, page, report), _call_links(database, page, report), best),
        "" if stakes == own.stakes else f"At {stakes}.",
        link("/players", **asdict(page)),
        drill if report.view == "bets" and report.reads else "",
    )


def _results(database: Database, whose: dict[str, str], money: str) -> Results | None:
    by = "" if whose["player"].lower() in MANY else money or "seat"
    try:
        return results(database, ResultsQuestion(**whose, by=by))
    except InputError as error:
        if error.field != "player":  # With no hands that fit, the audit's notes say so.
            raise
        return None


def _winnings(database: Database, page: PlayersPage, found: Results) -> Winnings:
    return Winnings(found, results_chart(curve_of(database, page)), page.whose)


def _seat_table(database: Database, whose: dict[str, str], found: Results) -> SeatTable:
    with database.reading() as connection:
        mixed = any(kind_of(game.stakes) != found.kind for game in games_played(connection))
    terms = {key: TERMS[key] for key in TABLED if found.seats[0].habits[key].chances}
    notes = [] if found.total else found.notes  # Else they stand with the winnings.
    return SeatTable(found.seats, terms, whose | {"kind": found.kind if mixed else ""}, notes)


def _row_links(database: Database, page: PlayersPage, report: Audit) -> list[Links]:
    own, question = report.subject == "hero", page.audit
    drills, found = {} if own else read_drills(database, question, report), []
    for row in report.rows:
        addresses = {"Hands": _to_hands(question, row), "Calculator": _to_calculator(report, row)}
        drill = drills.get(name_of("folds", row.label))
        if report.view != "bets":
            drill = NOT_FIRST_BETS
        elif own:
            drill = row_drill(row, report.filters)
        elif row.verdict == "depends on the line":
            drill = no_drill("split by line first")
        elif spot := question_for(question, row):
            addresses["Exploit"] = _to_exploit(page, spot)
        found.append(_with_drill(page, addresses, drill))
    return found


def _call_links(database: Database, page: PlayersPage, report: Audit) -> list[Links]:
    own = report.subject == "hero"
    drills, found = {} if own else read_drills(database, page.audit, report), []
    for called in report.river_calls:
        addresses = {"Hands": link("/players/hands", **asdict(of_calls(page.audit, called)), called=1)}
        drill = None
        if (spot := question_for_calls(page.audit, called)) and own:
            drill = no_drill("the pool's bluffs are dealt instead")
        elif spot:
            addresses["Exploit"], drill = _to_exploit(page, spot), drills[name_of("bluffs", spot.about)]
        found.append(_with_drill(page, addresses, drill))
    return found


def _with_drill(page: PlayersPage, addresses: dict[str, str], drill: DrillOffer | None) -> Links:
    if drill and drill.settings:
        return Links(addresses | {"Drill": _to_train(page, drill.settings)})
    return Links(addresses, drill.why_not if drill else "")


def _to_train(page: PlayersPage, settings: dict[str, str]) -> str:
    """On an opponent's page, the ``player`` is the one to play against."""
    whose = page.whose | ({"player": ""} if "against" in settings else {})
    return link("/train", **whose | settings)


def _to_exploit(page: PlayersPage, spot: ExploitQuestion) -> str:
    return link("/exploit", **asdict(spot), hero=page.hero)


def _to_calculator(report: Audit, row: AuditRow) -> str:
    players = 3 if report.view == "multiway" else 2
    bet, folds = amount(round(typical_bet(row.alpha, players).size, 1)), percent(row.fold).strip("<>")
    return link("/", pot=100, bet=bet, players=players if players > 2 else "", folds=folds)


def _to_hands(question: AuditQuestion, row: AuditRow, *, like: bool = False) -> str:
    return link("/players/hands", **asdict(of_row(question, row, like=like)))
