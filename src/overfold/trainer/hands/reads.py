"""The reads that the pool plays by. Each takes many solves to check, so play starts with those checked so far."""

from collections.abc import Collection, Sequence

from overfold.exploit.covering import Covering, applied
from overfold.exploit.leads import Lead
from overfold.exploit.reads import CheckedLead, checked, is_checked
from overfold.review.reads import AppliedRead
from overfold.solver.sampling import Running
from overfold.store.database import Database
from overfold.text.display import counted


class ReadsInForce:
    """They change only in ``take_in``, and so never in the middle of a hand."""

    def __init__(self, database: Database, leads: Sequence[Lead]) -> None:
        self._database, self._leads, self._checked = database, leads, dict[str, CheckedLead]()
        self._failed = frozenset[str]()
        self.take_in()

    @property
    def names(self) -> list[str]:
        """Of those that have been checked, whether they are supported or not."""
        return list(self._checked)

    @property
    def unchecked(self) -> list[Lead]:
        return [lead for lead in self._leads if lead.name not in {*self._checked, *self._failed}]

    @property
    def supported(self) -> list[CheckedLead]:
        return [each for each in self._checked.values() if each.assumed is not None]

    @property
    def summary(self) -> str:
        count, waiting = len(self.supported), len(self.unchecked)
        failed = len(self._failed - self._checked.keys())
        text = "After the flop they play like the solver"
        if count:
            text += f", but for {counted(count, 'read')}"
        elif not waiting and not failed:
            text += ", as no read on them holds up"
        if waiting:
            text += f". {counted(waiting, 'read')} still to check; any that holds joins between hands"
        return f"{text}. {counted(failed, 'read')} could not be checked." if failed else f"{text}."

    def check(self, lead: Lead, running: Running) -> None:
        checked(self._database, lead, running)

    def give_up(self, lead: Lead) -> None:
        """For this run, on one whose check has failed."""
        self._failed |= {lead.name}

    def take_in(self) -> bool:
        """Those that have been checked since, here or by a review. It tells whether any of them is supported."""
        others = (lead for lead in self._leads if lead.name not in self._checked)
        ready = [lead for lead in others if is_checked(self._database, lead)]
        found = {lead.name: checked(self._database, lead, Running()) for lead in ready}
        self._checked = self._checked | found  # Not in place, as the work ahead may be reading it.
        return any(each.assumed is not None for each in found.values())

    def keep_only(self, names: Collection[str]) -> None:
        self._checked = {name: each for name, each in self._checked.items() if name in names}

    def among(self, leads: Sequence[Covering]) -> tuple[AppliedRead, ...]:
        supported = {each.name: each for each in self.supported}
        return tuple(
            applied(each, supported[each.lead.name]) for each in leads if each.lead.name in supported
        )
