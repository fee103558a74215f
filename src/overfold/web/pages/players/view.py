"""What players/page.html is given: how a player is doing, where they lose, and what the others do wrong."""

from dataclasses import asdict, dataclass, fields, replace

from overfold.charts.results import results_chart
from overfold.charts.style import Figure
from overfold.errors import InputError
from overfold.exploit.question import question_for, question_for_calls
from overfold.players.audit.hands import of_row
from overfold.players.audit.practice import leak_drill, row_drill
from overfold.players.audit.report import Audit, audit
from overfold.players.audit.rows import AuditRow, typical_bet
from overfold.players.audit.selection import AuditQuestion
from overfold.players.results.hands import HandList
from overfold.players.results.winnings import Results, ResultsQuestion, curve_of, results
from overfold.players.scope import PlayerQuestion, pool_sites
from overfold.store.database import Database
from overfold.text.display import percent
from overfold.web.addresses import amount, link
from overfold.web.pages.players.audit_view import AuditView, audit_view


@dataclass(frozen=True, kw_only=True)
class PlayersPage(AuditQuestion):
    money: str = ""
    """What the results are split by."""

    @property
    def audit(self) -> AuditQuestion:
        return AuditQuestion(**{field.name: getattr(self, field.name) for field in fields(AuditQuestion)})

    @property
    def whose(self) -> dict[str, str]:
        return {field.name: getattr(self, field.name) for field in fields(PlayerQuestion)}


@dataclass(frozen=True)
class Winnings:
    results: Results
    chart: Figure
    whose: dict[str, str]
    """The fields that name this player and these hands."""


@dataclass(frozen=True)
class Others:
    """The pool's audit, on the hero's page."""

    report: Audit
    links: list[dict[str, str]]
    address: str
    call_links: list[dict[str, str]]


@dataclass(frozen=True)
class PlayersView(AuditView):
    winnings: Winnings | None = None
    others: Others | None = None


@dataclass(frozen=True)
class PlayedView:
    """For players/played.html."""

    report: HandList


def players_view(database: Database, page: PlayersPage) -> PlayersView:
    question = page.audit
    view = audit_view(database, question)
    report, others = view.report, None
    if report.subject == "hero":
        pool = replace(question, who="pool", player="", hero="", site=pool_sites(database, question))
        theirs = audit(database, pool)
        others = Others(
            theirs,
            [_links(pool, theirs, row) for row in theirs.rows],
            link("/players", **asdict(pool)),
            _call_links(pool, theirs),
        )
    view = replace(
        view,
        links=[_links(question, report, row) for row in report.rows],
        call_links=None if report.subject == "hero" else _call_links(question, report),
        gap_links={gap.row: _gap_links(question, report, report.rows[gap.row]) for gap in report.gaps},
    )
    return PlayersView(
        **vars(view),
        winnings=None if report.subject in ("pool", "everyone") else _winnings(database, page),
        others=others,
    )


def _winnings(database: Database, page: PlayersPage) -> Winnings | None:
    question = ResultsQuestion(**page.whose, by=page.money or "seat")
    try:
        return Winnings(results(database, question), results_chart(curve_of(database, question)), page.whose)
    except InputError as error:
        if error.field != "player":  # With no hands that fit, the audit's notes say so.
            raise
        return None


def _links(question: AuditQuestion, report: Audit, row: AuditRow) -> dict[str, str]:
    """Where a row leads."""
    players = 3 if report.view == "multiway" else 2
    bet, folds = typical_bet(row.alpha, players), percent(row.fold).strip("<>")
    links = {
        "Hands": _hands_link(question, row),
        "Calculator": link(
            "/", pot=100, bet=amount(round(bet.size, 1)), players=players if players > 2 else "", folds=folds
        ),
    }
    if report.view != "bets":  # The trainer and the exploit have only first bets, heads-up.
        return links
    if report.subject == "hero":
        return links | (
            {"Drill": link("/train", **drill, survey=question.survey)} if (drill := row_drill(row)) else {}
        )
    return links | (
        {"Exploit": link("/exploit", **asdict(spot))} if (spot := question_for(question, row)) else {}
    )


def _call_links(question: AuditQuestion, report: Audit) -> list[dict[str, str]]:
    spots = (question_for_calls(question, called) for called in report.river_calls)
    return [{"Exploit": link("/exploit", **asdict(spot))} if spot else {} for spot in spots]


def _gap_links(question: AuditQuestion, report: Audit, row: AuditRow) -> dict[str, str]:
    drill = leak_drill(row) if report.subject == "hero" else None
    return ({"Drill": link("/train", **drill, survey=question.survey)} if drill else {}) | {
        "Hands": _hands_link(question, row, like=True)
    }


def _hands_link(question: AuditQuestion, row: AuditRow, *, like: bool = False) -> str:
    return link("/players/hands", **asdict(of_row(question, row, like=like)))
