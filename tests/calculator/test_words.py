"""Every figure and sentence of the calculators, on the page and in the terminal, against sums made here."""

import html
import itertools
import json
import math
import random
import re
from collections import Counter

from pytest import approx  # noqa: PT013

from tests.calculator.surveyed import survey_folds
from tests.reading import says, says_if


class Sums:
    """A seeded spot, and what each outcome is worth, by following the chips."""

    def __init__(self, seed):
        pick = random.Random(seed).choice
        self.pot = pot = pick([7.5, 100, 100, 12_500])
        self.bet = bet = pot * pick([0.1, 0.33, 0.5, 0.66, 1, 2.5])
        self.raised = seed % 3 == 2
        self.players = 2 if self.raised else pick([2, 2, 3, 6])
        self.asked = bet * (pick([1.5, 3]) if self.raised else 1)
        self.stack = pick([math.inf, math.inf, 0.8 * self.asked])
        self.had_in = pick([0, bet / 4]) if self.raised else 0
        self.rate, self.cap = pick([(0, math.inf), (0.05, math.inf), (0.05, pot / 50)])
        self.equity, self.chance = pick([0, 0.1, 0.25, 0.5, 0.8]), pick([0, 0.2, 0.4, 0.75])
        self.check = None if self.raised else pick([None, None, 0.15, 0.6])
        self.folds, self.bluffs = pick([0.05, 0.5, 0.9]), pick([0.05, 0.25, 0.6])

        self.total, self.defender_in = min(self.asked, self.stack), bet if self.raised else 0
        self.risk, self.call = self.total - self.had_in, self.total - self.defender_in
        self.reward = self.net(pot + 2 * self.defender_in) - self.defender_in + self.had_in
        self.showdown = self.net(pot + 2 * self.total)
        self.alpha, self.price = self.risk / (self.risk + self.reward), self.call / self.showdown
        self.each = 1 - self.alpha ** (1 / (self.players - 1))
        self.called = self.equity * self.showdown - self.risk

    def net(self, chips):
        return chips - min(self.rate * chips, self.cap)

    def instead(self, check):
        """What not betting is called, and what it is worth."""
        if not self.raised:
            return "check", check * self.reward
        calling = self.equity * self.net(self.pot + 2 * self.bet) - self.bet + self.had_in
        return ("call", calling) if calling > 0 else ("fold", 0)

    def folds_for(self, worth):
        return (worth - self.called) / (self.reward - self.called) if worth > self.called + 1e-9 else 0

    @property
    def fields(self):
        chips = {
            "pot": self.pot,
            "bet": self.bet,
            "raise_to": self.raised and self.asked,
            "stack": self.stack,
        }
        chips |= {"raiser_in": self.had_in, "rake_cap": self.cap, "players": self.players}
        shares = {"rake": self.rate or None, "equity": self.equity, "fold_equity": self.chance}
        shares |= {"check_value": self.check, "folds": self.folds, "bluffs": self.bluffs}
        return (
            {name: f"{value:.10g}" for name, value in chips.items() if 0 < value < math.inf}
            | {name: f"{100 * value:g}%" for name, value in shares.items() if value is not None}
            | {"sizes": "40%, 150%"}
        )


def test_one_bet(both):
    seen = Counter()
    for seed in range(48):
        spot = Sums(seed)
        page, terminal = both("/", "calc", spot.fields)
        mdf, odds, size = 1 - spot.alpha, 1 / spot.price - 1, spot.call / (spot.pot + 2 * spot.defender_in)
        for text in (page, terminal):
            if spot.raised:
                says(text, "# into #, raised to #", spot.bet, spot.pot, spot.total)
            else:
                says(text, "# into #", spot.total, spot.pot)
            says(text, "Break-even folds (alpha) # How often", spot.alpha)
            says(text, "Equity to call # How", spot.price)
            says(text, "Bluff share # How many", spot.price)
            says(text, "Pot odds # : 1", odds)
            says(text, "Value : bluff # : 1 Value", odds)
            says_if(spot.stack < spot.asked, text, "The stack caps it at #", spot.stack)
            says_if(spot.players > 2, text, "only one player calls")
            says_if(spot.raised, text, "for a first bet, not a raise")
            small = spot.raised and spot.stack > spot.asked and spot.call < spot.bet - spot.had_in
            seen["small raise"] += says_if(small, text, "less than a full raise")
            check_bluff(spot, text, seen)
            check_reads(spot, text, seen)
            check_tables(spot, text)
        says(page, "Raise size #" if spot.raised else "Bet size # The", size)
        says(page, "Call or raise # Fold #", spot.each, 1 - spot.each)
        middle = spot.pot + spot.defender_in + spot.total
        says(terminal, "(# pot). With the bet in it: pot #, # to call", size, middle, spot.call)
        assert terminal.count("█") == round(40 * spot.each)
        if spot.players > 2:
            sentence = "Each of the # defenders continues with # The field together (MDF) #"
            says(page, sentence, spot.players - 1, spot.each, mdf)
            says(
                terminal,
                "Each of # defenders: #. The field together (MDF): #",
                spot.players - 1,
                spot.each,
                mdf,
            )
        else:
            says(page, "Minimum defence (MDF) #", mdf)
            says(terminal, "Minimum defence (MDF): #", mdf)
        everyone = spot.folds ** (spot.players - 1)
        says(page, "A pure bluff is worth #", everyone * spot.reward - (1 - everyone) * spot.risk)
        says(page, "A call with a bluff-catcher is worth #", spot.bluffs * spot.showdown - spot.call)
        says(page, "They each fold #" if spot.players > 2 else "They fold # ", spot.folds)
        says(terminal, "Read: # folds…Read: # bluffs", spot.folds, spot.bluffs)
    assert all(seen.values()), seen


def check_bluff(spot, text, seen):
    other, worth = spot.instead(spot.equity if spot.check is None else spot.check)
    ev = spot.chance * spot.reward + (1 - spot.chance) * spot.called
    pure = spot.chance * spot.reward - (1 - spot.chance) * spot.risk
    says(text, "Semi-bluff: #", ev)
    says(text, f"As a pure bluff #…From equity #…If you {other} #", pure, ev - pure, worth)
    says_if(spot.folds_for(0), text, "Break-even folds # Below this the bet loses", spot.folds_for(0))
    says_if(not spot.folds_for(0), text, "Break-even folds none")
    gain, level, verb = ev - worth, spot.folds_for(worth), "Raising" if spot.raised else "Betting"
    seen["more"] += says_if(gain > 1e-9, text, f"{verb} earns # more than {other}ing", gain)
    seen["less"] += says_if(gain < -1e-9, text, f"{verb} earns # less than {other}ing", -gain)
    if not says_if(abs(gain) <= 1e-9, text, "earns the same"):
        seen["level"] += says_if(level, text, "level at # folds", level)
        seen["never behind"] += says_if(not level, text, "is never behind, however seldom they fold")

    _, cautious = spot.instead(spot.check or 0)
    says_if(spot.check, text, "If a check is worth # of the pot", spot.check)
    if abs(spot.called - cautious) > 1e-9:
        seen["undeterred"] += says_if(spot.called > cautious, text, "no defence deters")
        defence, whose = 1 - spot.folds_for(cautious), " by the field together" * (spot.players > 2)
        sentence = f"indifferent at # defence{whose}; a pure one at #"
        seen["deterred"] += says_if(spot.called < cautious, text, sentence, defence, 1 - spot.alpha)
        says_if(spot.called < cautious, text, "Corrected MDF: #", defence)
    two_checks = not spot.raised and spot.check is None and spot.equity
    seen["two checks"] += says_if(two_checks and level, text, "supposes, # is enough", 1 - level)
    says_if(two_checks and not level, text, "supposes, the bet is still never behind")


def check_reads(spot, text, seen):
    everyone, balanced = spot.folds ** (spot.players - 1), 1 - spot.each
    bluff = everyone * spot.reward - (1 - everyone) * spot.risk
    call = spot.bluffs * spot.showdown - spot.call
    over_folds, over_bluffs = spot.folds - balanced, spot.bluffs - spot.price
    for gap, par, ev, sentence in (
        (over_folds, balanced, bluff, "fold # more than the balanced #. Bluff every…earns about #"),
        (-over_folds, balanced, -bluff, "fold # less than the balanced #. Do not bluff…saves about #"),
        (over_bluffs, spot.price, call, "bluff # more than the balanced #. Call with every…earns #"),
        (-over_bluffs, spot.price, -call, "bluff # less than the balanced #. Fold every…saves #"),
    ):
        # Points are read as a percentage, which has their one decimal.
        seen[sentence] += says_if(ev > 1e-9, text.replace(" points", "%"), sentence, gap, par, ev)
    says_if(min(abs(bluff), abs(call)) <= 1e-9, text, "either choice will do")


def check_tables(spot, text):
    for size in (0.4, 1.5):
        bet = size * spot.pot
        alpha, price = bet / (bet + spot.net(spot.pot)), bet / spot.net(spot.pot + 2 * bet)
        each = [1 - alpha ** (1 / (spot.players - 1))] * (spot.players > 2)
        says(
            text,
            f"{size:.0%} # # {'# ' * len(each)}# # # : 1",
            bet,
            1 - alpha,
            *each,
            alpha,
            price,
            1 / price - 1,
        )
    if not spot.raised:
        share = {players: 1 - spot.alpha ** (1 / (players - 1)) for players in range(2, 10)}
        for players in (3, 9):
            drop = share[players - 1] - share[players]
            says(text, f" {players} # {100 * drop:.1f} ", share[players])
        third, last = 100 * (share[2] - share[3]), 100 * (share[7] - share[9])
        says(text, f"third player takes {third:.1f} points…together take {last:.1f}.")


def test_a_draw_with_half_the_equity_is_level_with_checking_when_nobody_folds(run):
    assert "earns the same" in run("calc 100 66 --equity 50% --fold-equity 0%").out
    assert "never behind" in run("calc 100 66 --equity 50% --fold-equity 40%").out


def test_the_printed_balance_reads_as_balanced_and_a_tenth_of_a_point_more_does_not(run):
    assert "the balanced 39.8%, give or take" in run("calc 12500 66% --folds 39.8%").out
    assert "Bluff every" in run("calc 12500 66% --folds 39.9%").out


def test_the_other_convention_the_slider_and_the_chart(client):
    page = client.get("/?pot=80&bet=20").text
    for field, value in (("pot_with_bet", 100), ("call", 20), ("slider", 25)):
        assert re.search(rf'id="{field}"[^>]* value="{value}"', page)
    assert 'name="pot" value="60"' in client.get("/?pot_with_bet=80&call=20").text
    assert re.findall(r'class="current">\s*<th>(.*?)<', page) == ["25%", "2"]
    traces = json.loads(html.unescape(re.search(r"data-figure='(.*?)'", page)[1]))["data"]
    sums = {
        "MDF": lambda s: 1 / (1 + s),
        "Break-even folds": lambda s: s / (1 + s),
        "Bluff share": lambda s: s / (1 + 2 * s),
    }
    for curve, mark in zip(traces[::2], traces[1::2], strict=True):
        assert curve["y"] + mark["y"] == approx(list(map(sums[curve["name"]], [*curve["x"], 0.25])), abs=1e-4)


def test_the_bars_in_tables_are_as_long_as_their_figures(client):
    for path, shares in (
        ("/?pot=100&bet=100", [1 - 0.5 ** (1 / defenders) for defenders in range(1, 9)]),
        ("/streets?pot=100&stack=1300", [8 / 27, 4 / 9, 2 / 3]),
        ("/icm?stacks=5000,3000,2000&prizes=50,30,20", [0.38392857, 0.3275, 0.28857143]),
    ):
        widths = re.findall(r'class="meter"><i style="width: ([\d.]+)%', client.get(path).text)
        assert [float(width) / 100 for width in widths] == approx(shares)


def test_a_bet_that_may_have_meant_a_share_is_pointed_out(run):
    assert "Read 0.75 as chips. For a share of the pot, write 75%." in run("calc 100 0.75").err


def test_the_survey_is_quoted_with_its_own_size_and_scope(both):
    fold, least, most = survey_folds("BB vs BTN open", 0.75)
    sentence = "BB vs BTN open, out of position # Against 75% pot, where a bluff breaks even at 43%. "
    sentence += "From # to # by flop."
    for text in both("/", "calc", {"pot": 100, "bet": 66}):
        says(text, sentence + "…Your spot may differ", fold, least, most)
    for more in ({"bet": 5}, {"players": 3}, {"raise_to": 250}):
        assert all("by flop" not in text for text in both("/", "calc", {"pot": 100, "bet": 66} | more))


def test_defend_says_what_equilibrium_keeps_on_the_flop_and_only_there(both):
    fold, least, most = survey_folds("BB vs BTN open", 0.33)
    spot = {"board": "Ks9h5d", "range": "99-22", "vs": "AK,76s", "pot": 100, "bet": 33}
    sentence = "BB vs BTN open, out of position # Against 33% pot, where MDF is 75%. From # to # by flop."
    for text in both("/ranges", "defend", spot, 0):
        says(text, sentence + "…Your spot may differ", 1 - fold, 1 - most, 1 - least)
    for text in both("/ranges", "defend", spot | {"board": "Ks9h5d2c"}, 0):
        assert "by flop" not in text
        assert "It is not equilibrium" in text


def test_several_streets(both):
    seen = Counter()
    for seed in range(16):
        pick = random.Random(seed).choice
        pot, depth = pick([10, 12_500]), pick([0.4, 2, 13, 40])
        sizes = [pick([0.25, 0.75, 1.5]) for _ in range(pick([1, 2, 3]))]
        fields = {
            "pot": pot,
            "stack": f"{pot * depth:g}",
            "sizes": ", ".join(f"{size:.0%}" for size in sizes),
        }
        rows, left, short = [], pot * depth, False
        for street, size in zip(["flop", "turn", "river"][-len(sizes) :], sizes, strict=True):
            short |= size * pot > left
            if left:
                rows.append((street, pot, bet := min(size * pot, left)))
                pot, left = pot + 2 * bet, left - bet
        values = [
            math.prod((pot + bet) / (pot + 2 * bet) for _, pot, bet in rows[at:]) for at in range(len(rows))
        ]
        page, terminal = both("/streets", "streets", fields)
        for (street, pot, bet), value in zip(rows, values, strict=True):
            figures = pot, bet, bet / pot, value, 1 - value, pot / (pot + bet)
            says(terminal, f"{street} # # # # # #", *figures)
            # A phone has the pot and the size in places of their own.
            says(page, f"{street.capitalize()} pot # # # # # # # #", pot, *figures[:3], *figures[2:])
        says(page, f"Bluffs in the {rows[0][0]} bet #", 1 - values[0])
        for text in (page, terminal):
            says(text, "more than # value", values[0])
            seen["behind"] += says_if(left, text, "leave # behind", left)
            seen["short"] += says_if(
                short, text, f"runs out on the {rows[-1][0]}: that bet is all-in for #", rows[-1][2]
            )
    assert all(seen.values())


def prize_money(stacks, prizes):
    """By listing every finishing order."""
    alive = [seat for seat, stack in enumerate(stacks) if stack]
    prizes = [*prizes, *[0] * len(stacks)]
    money = [0 if stack else prizes[len(alive)] for stack in stacks]
    for order in itertools.permutations(alive):
        chance = math.prod(stacks[seat] / sum(stacks[s] for s in order[at:]) for at, seat in enumerate(order))
        for seat, prize in zip(order, prizes, strict=False):
            money[seat] += chance * prize
    return money


def test_tournaments(both):
    seen = Counter()
    for seed in range(12):
        pick = random.Random(seed).choice
        stacks = [4000, pick([500, 2500]), *(pick([800, 3000]) for _ in range(pick([1, 2])))]
        prizes, pot, asked = pick([[900], [65, 35], [500, 300, 200]]), pick([400, 2000]), pick([300, 2000])
        bet = min(asked, stacks[1])
        gives_up, works, caught, paid = (
            prize_money([stacks[0] + first, stacks[1] + second, *stacks[2:]], prizes)
            for first, second in ((0, pot), (pot, 0), (-bet, pot + bet), (pot + bet, -bet))
        )
        price = (works[1] - paid[1]) / (caught[1] - paid[1])
        mdf = (works[0] - gives_up[0]) / (works[0] - caught[0])
        fields = {"stacks": str(stacks)[1:-1], "prizes": str(prizes)[1:-1], "bettor": 1, "caller": 2}
        page, terminal = both("/icm", "icm", fields | {"pot": pot, "bet": asked}, 0)
        figures = price, bet / (pot + 2 * bet), mdf, pot / (pot + bet)
        says(page, "call, in prize money #…call, in chips #…MDF, in prize money #…MDF, in chips #", *figures)
        says(terminal, "call: # in prize money, # in chips…(MDF): # in prize money, # in chips", *figures)
        seen["as cash"] += says_if(len(prizes) == 1, page, "the prizes change nothing")
        says_if(len(prizes) > 1, page, "The price goes by")
        for seat, (stack, money) in enumerate(zip(stacks, prize_money(stacks, prizes), strict=True), 1):
            says(page, f" {seat} # # # #", stack, stack / sum(stacks), money / sum(prizes), money)
            says(terminal, f" {seat} # # # #", stack, stack / sum(stacks), money, money / sum(prizes))
        for text in (page, terminal):
            seen["capped"] += says_if(bet < asked, text, "Seat 2 has only #", bet)
    assert all(seen.values())
