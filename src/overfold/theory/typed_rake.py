"""A rake as it is typed: the fields of a form or a command, and the table of a spot file."""

from dataclasses import dataclass

from overfold.errors import InputError
from overfold.system.documents import check_keys
from overfold.text.typed import Amounts, read_share
from overfold.theory.bet import NO_RAKE, Rake


@dataclass(frozen=True, kw_only=True)
class RakeFields:
    """Empty means not given."""

    rake: str = ""
    rake_cap: str = ""
    rake_fee: str = ""
    rake_fee_from: str = ""

    def rake_table(self) -> dict[str, str | None]:
        """The fields as a spot file's ``rake``. Empty if none is filled in."""
        if self.rake_cap and not self.rake:
            raise InputError("rake_cap", "needs a rake to cap, such as 5%")
        if self.rake_fee and not self.rake:
            raise InputError("rake_fee", "needs a rake beside it, such as 5%, or 0% for the fee alone")
        if self.rake_fee_from and not self.rake_fee:
            raise InputError("rake_fee_from", "needs a fee to take from such a pot")
        if not self.rake:
            return {}
        table = {"rate": self.rake, "cap": self.rake_cap or None}
        if self.rake_fee:
            table |= {"fee": self.rake_fee, "fee_from": self.rake_fee_from or None}
        return table

    def read_rake(self, amounts: Amounts) -> Rake:
        table = self.rake_table()
        return read_rake(table, amounts) if table else NO_RAKE


def rake_fields(rake: Rake) -> dict[str, str]:
    """The fields that describe a rake."""
    if not rake.takes_any and rake.cap is None:
        return {}
    amounts = {"rake_cap": rake.cap}
    if rake.fee:
        amounts |= {"rake_fee": rake.fee, "rake_fee_from": rake.fee_from}
    given = {key: f"{amount:.12g}" for key, amount in amounts.items() if amount is not None}
    return {"rake": f"{100 * rake.rate:.12g}%"} | given


def read_rake(table: object, amounts: Amounts) -> Rake:
    """From a spot file's ``rake``, where numbers may be text as typed."""
    keys = check_keys("rake", table, ("rate", "cap", "fee", "fee_from"), required=["rate"])
    rate = read_share("rake", str(keys["rate"]))
    given = {
        key: amounts.chips(f"rake_{key}", value) if isinstance(value, str) else value
        for key, value in keys.items()
        if key != "rate" and value is not None
    }
    if "fee_from" in given and "fee" not in given:
        raise InputError("rake_fee_from", "needs a fee to take from such a pot")
    return Rake(rate, **given)
