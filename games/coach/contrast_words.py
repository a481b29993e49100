"""Why one move is better than another."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games import words
from games.coach.coach_words import MOST_CARDS
from games.coach.consequence_words import told
from games.coach.tips import TIPS, Tip
from games.words import Naming, move_name, move_phrase, written
from rules_engine import Card, Move, View
from rules_engine.consequences import Consequence, Kind, keeps_a_block
from rules_engine.contrast import Contrast, Fact
from rules_engine.effects import Effects
from rules_engine.review import TELLING_ODDS, THRESHOLDS, Mark, Verdict
from rules_engine.scoring import stakes

# What speaks against the worse move, which must not give the better one away, and then for that.
_SENTENCES = {
    Fact.MISSES_THE_FINISH: (
        gettext_lazy("{worse} misses the chance to finish."),
        gettext_lazy("{better} empties your hand."),
    ),
    Fact.ELIMINATES: (
        gettext_lazy("Passing eliminates you."),
        gettext_lazy("{better} keeps you in the game."),
    ),
    Fact.STRANDS_THE_JOKER: (
        gettext_lazy("{worse} leaves you with a joker that you can never play."),
        gettext_lazy("{better} doesn’t leave you stuck with the joker."),
    ),
    Fact.KEEPS_THE_JOKER: (
        gettext_lazy("{worse} keeps the joker, which can’t be your last card."),
        gettext_lazy("{better} hands it on while you can."),
    ),
    Fact.SPENDS_THE_JOKER: (
        gettext_lazy("{worse} spends your way out of a turn with nothing to play."),
        gettext_lazy("{better} keeps the joker for later."),
    ),
    Fact.INVITES_THE_JOKER: (
        gettext_lazy("{worse} lets a rival force out your {lost}, and hand you the joker."),
        gettext_lazy("{better} leaves you no card that the joker can force out yet."),
    ),
    Fact.BARES_THE_LAST_CARD: (
        gettext_lazy("{worse} leaves only {lost}. If the joker forces that out, you are stuck."),
        gettext_lazy("{better} keeps two cards, so you could still hand the joker on."),
    ),
    Fact.SHUTS_OWN_CARDS: (
        gettext_lazy("{worse} closes an end of the row, so your {lost} must wait longer."),
        gettext_lazy("{better} keeps the short way to your {lost} open."),
    ),
    Fact.LEAVES_AN_END_OPEN: (
        gettext_lazy("{worse} makes no use of the tunnel."),
        gettext_lazy("{better} closes the end at {gained}, and the row comes round your way."),
    ),
    Fact.KEEPS_PIPS: (
        gettext_lazy("{worse} leaves more pips in your hand than you need keep."),
        gettext_lazy("{better} sheds {number} more pips than {worse}."),
    ),
    Fact.GIFT: ("", gettext_lazy("{better} keeps the cards behind {spot} blocked.")),
    Fact.BIGGER_GIFT: ("", gettext_lazy("{better} gives the others less than {worse} does.")),
    Fact.OPENS_A_SPOT: (
        gettext_lazy("{worse} lets someone else play {lost}."),
        gettext_lazy("{better} opens no spot for the others."),
    ),
    Fact.STARTS_A_ROW: (
        gettext_lazy("{worse} starts a new row, and frees {count} cards that aren’t yours."),
        gettext_lazy("{better} lets you keep {spot}, and so the cards behind it stay blocked."),
    ),
    Fact.IGNORES_OWN_CARDS: (
        gettext_lazy("{worse} does nothing for your cards that wait on other players."),
        gettext_lazy("{better} opens the way to your {gained}."),
    ),
    Fact.SHORTER_ROAD: (
        gettext_lazy("{worse} leads toward your {lost}, but another card has further to go."),
        gettext_lazy("{better} leads toward your {gained}, which has {number} cards to wait for."),
    ),
    Fact.RUNS_DRY: (
        gettext_lazy("{worse} leaves you no card ready for your next turn."),
        gettext_lazy("{better} leaves you {gained} to play next."),
    ),
    Fact.SPENDS_A_PASS: (
        gettext_lazy("Passing uses up a pass, while your {lost} must wait for others’ cards."),
        gettext_lazy("{better} saves a pass for when you are stuck."),
    ),
    Fact.LOSES_A_TURN: (
        gettext_lazy("Passing loses a turn in the race to finish."),
        gettext_lazy("{better} takes you nearer to finishing."),
    ),
    Fact.SUBTLE: (
        gettext_lazy("Another move does better than {worse}."),
        gettext_lazy("{better} does better than {worse}."),
    ),
}
# These are certain, and no playout says more.
_DECISIVE = Fact.MISSES_THE_FINISH, Fact.ELIMINATES, Fact.STRANDS_THE_JOKER
# Of these, the side that names the cards is the better move's.
_FOR_THE_BETTER = (
    Fact.IGNORES_OWN_CARDS,
    Fact.SHORTER_ROAD,
    Fact.LEAVES_AN_END_OPEN,
    Fact.KEEPS_PIPS,
    Fact.RUNS_DRY,
)
FEW_BEHIND = 2  # cards; “frees 2 cards” sounds like no reason at all
_OPENING_MOVE = re.compile(r"(?:^|(?<=\. ))\{(worse|better)\}")


def _listed(cards: Sequence[Card], name: Naming) -> str:
    return words.all_of([name(card) for card in cards[:MOST_CARDS]]) if cards else ""


class Explanation(NamedTuple):
    view: View
    worse: Move
    better: Move
    contrast: Contrast
    names: Sequence[str]  # by seat
    verdict: Verdict | None = None  # with the size of the difference, and what comes of it

    @property
    def consequence(self) -> Consequence | None:
        """The verdict's, if it is about these two moves."""
        found = self.verdict.consequence if self.verdict else None
        if not found or found.moves != (self.better, self.worse) or self.contrast.fact in _DECISIVE:
            return None
        return found if found.is_worth_telling(self.view) else None

    def against(self, name: Naming = written) -> str:
        """It does not give the better move away."""
        return " ".join(filter(None, (self._fact_against(name), self._rival())))

    def in_favour(self, name: Naming = written) -> str:
        if self.consequence is None:
            return self._fact_in_favour(name)
        return self._led_by(self.consequence, self._fact_in_favour(name), name)

    def in_full(self, name: Naming = written) -> str:
        fact, in_favour = self.contrast.fact, self._fact_in_favour(name)
        if self.consequence:
            second = in_favour if fact in _FOR_THE_BETTER else self._fact_against(name)
            lead = self._led_by(self.consequence, second, name)
            # The tip may be about a rival whom the consequence does not name.
            is_named = self.consequence.kind is Kind.RUNS_OUT
            dots = "" if is_named else self._rival()
            return " ".join(filter(None, (lead, dots, self._way_to_wait(name))))
        if self._is_slight:
            return _("It was close. {reason}").format(reason=in_favour)
        if fact is Fact.SUBTLE:
            parts = in_favour, self._held_up(name), self._way_to_wait(name)
            return " ".join(filter(None, parts))
        last = self._as_good_as_passing(name) or self._spare()
        return " ".join(filter(None, (self.against(name), in_favour, last)))

    @property
    def _is_slight(self) -> bool:
        if self.verdict is None or self.contrast.fact in _DECISIVE:
            return False
        gap = self.verdict.points[self.verdict.best] - self.verdict.points[self.worse]
        least = THRESHOLDS[Mark.MISTAKE] * stakes(self.view.rules, self.view.players)
        return round(gap, 4) < least

    def _led_by(self, found: Consequence, fact: str, name: Naming) -> str:
        lead = told(self.view, found, self.names, name)
        if found.kind is Kind.RUNS_OUT and found.cards:
            return lead
        are_few = len(Effects(self.view, self.worse).others_behind) <= FEW_BEHIND
        if self.contrast.fact is Fact.SUBTLE:
            fact = self._held_up(name)
        elif are_few and self.contrast.fact not in _FOR_THE_BETTER:
            fact = self._held_up(name) or fact
        return f"{lead} {fact}".strip()

    def _held_up(self, name: Naming) -> str:
        """How a block works, where no count of cards makes that plain."""
        rules, found = self.view.rules, self.consequence
        has_no_way_round = (rules.ends, rules.joker) == ("closed", "none")
        if not (has_no_way_round and keeps_a_block(self.view, self.better, self.worse)):
            return ""
        effects, seat = Effects(self.view, self.worse), found.rival if found else None
        if found is None or seat is None:
            text = _("Whoever holds a card behind {spot} can’t finish while you keep it.")
        elif found.waits_behind:
            text = _(
                "Both cards block, but going by the play so far, "
                "{rival} is likelier to be waiting behind {spot}."
            )
        elif len(effects.others_behind) == 1:
            text = _("If {rival} has {lost}, they can’t finish while you keep {spot}.")
        else:
            text = _("If {rival} has a card behind {spot}, they can’t finish while you keep it.")
        return text.format(
            rival="" if seat is None else words.isolated(self.names[seat]),
            lost=_listed(effects.others_behind, name),
            spot=_listed(effects.laid, name),
        )

    def _fact_against(self, name: Naming) -> str:
        fact, _theme, lost, *_rest = self.contrast
        text = str(_SENTENCES[fact][0])
        if fact is Fact.SUBTLE:
            text = self._size(of_both=False) or text
        if fact in (Fact.GIFT, Fact.BIGGER_GIFT):
            text = ngettext(
                "{worse} frees {count} card, and it isn’t yours.",
                "{worse} frees {count} cards, none of them yours.",
                len(lost),
            )
        return self._filled(text, name)

    def _fact_in_favour(self, name: Naming) -> str:
        fact, rules = self.contrast.fact, self.view.rules
        if fact is Fact.GIFT and self.contrast.gained:
            fact = Fact.IGNORES_OWN_CARDS
        text = str(_SENTENCES[fact][1])
        if fact is Fact.SUBTLE:
            text = self._size(of_both=True) or text
        elif fact is Fact.SHUTS_OWN_CARDS and self.better.card in self.contrast.lost:
            text = _("{better} goes down while its end of the row is still open.")
        elif fact in (Fact.GIFT, Fact.STARTS_A_ROW) and self.worse.joker_spot:
            text = _("{better} doesn’t force {spot} out, so the cards behind it still wait.")
        elif fact is Fact.GIFT and not self.better.is_pass:
            effects = Effects(self.view, self.better)
            if effects.own_behind:
                text = _("{better} leads toward your {own}, and lets you keep {spot} as a block.")
                text = text.replace("{own}", _listed(effects.own_behind, name))
            elif effects.opened:
                text = _("{better} lets you keep {spot}, and so the cards behind it stay blocked.")
            else:
                text = _("{better} is a free move, which lets you keep {spot} as a block.")
        elif fact is Fact.GIFT and (rules.ends, rules.joker) == ("closed", "none"):
            text = _("{better} keeps {spot} back, so nobody with a card behind it can finish.")
        return self._filled(text, name)

    def shades(self, *, of_better: bool = True) -> dict[Card, str]:
        gained = self.contrast.gained if of_better else ()
        if of_better and self.consequence:
            gained += self.consequence.cards
        return dict.fromkeys(self.contrast.lost, "lost") | dict.fromkeys(gained, "gained")

    @property
    def tip(self) -> Tip | None:
        return TIPS.get(self.contrast.theme)

    def _size(self, *, of_both: bool) -> str:
        """Without `of_both`, it must not give the better move away."""
        if self.verdict is None:
            return ""
        odds, points = self.verdict.odds, self.verdict.points
        if odds and odds[self.better].win - odds[self.worse].win >= TELLING_ODDS / 2:
            good, bad = (f"{odds[move].win:.0%}" for move in (self.better, self.worse))
            if of_both:
                text = _("{better} wins {good} of the playouts, and {worse} wins {bad}.")
            else:
                text = _("{worse} wins {bad} of the playouts, and another move wins {good}.")
            return text.replace("{good}", good).replace("{bad}", bad)
        if of_both:
            text = _("{better} scores {gap} better than {worse}, on average.")
        else:
            text = _("Another move scores {gap} better than {worse}, on average.")
        return text.replace("{gap}", f"{points[self.better] - points[self.worse]:.2f}")

    def _filled(self, text: str, name: Naming) -> str:
        def subject(move: Move) -> str:
            return _("Passing") if move.is_pass else move_name(move, name)

        spot = self.worse.joker_spot or self.worse.card
        return _OPENING_MOVE.sub(r"{\1_first}", text).format(
            worse_first=subject(self.worse),
            better_first=subject(self.better),
            worse=move_phrase(self.worse, name),
            better=move_phrase(self.better, name),
            lost=_listed(self.contrast.lost, name),
            gained=_listed(self.contrast.gained, name),
            count=len(self.contrast.lost),
            number=self.contrast.number,
            spot=spot and name(spot),
        )

    def _rival(self) -> str:
        if (seat := self.contrast.rival) is None:
            return ""
        rival, cards = words.isolated(self.names[seat]), self.view.seats[seat].cards
        if self.contrast.fact not in (Fact.KEEPS_PIPS, Fact.LOSES_A_TURN):
            view = self.view
            pressed = [n for n in view.still_playing if view.seats[n].pass_eliminates(view.rules)]
            names = [words.isolated(self.names[n]) for n in pressed if n != view.turn] or [rival]
            text = ngettext(
                "{rival} has no passes left, so any spot that you open may save them.",
                "{rival} have no passes left, so any spot that you open may save them.",
                len(names),
            )
            return text.format(rival=words.all_of(names))
        text = ngettext("{rival} has {count} card left.", "{rival} has {count} cards left.", cards)
        return text.format(rival=rival, count=cards)

    def _way_to_wait(self, name: Naming) -> str:
        """Why this move is the one with which to keep a block."""
        if not keeps_a_block(self.view, self.better, self.worse):
            return ""
        if self.better.is_pass:
            return self._why_pass(name)
        if self.contrast.fact in _FOR_THE_BETTER:  # which has spoken for the better move
            count = len(Effects(self.view, self.worse).others_behind)
            text = _("{worse} holds up {count} of the others’ cards, so it should wait.")
            is_more = count > len(Effects(self.view, self.better).others_behind)
            return text.format(worse=move_name(self.worse, name), count=count) if is_more else ""
        return self._merit(self.better, name)

    def _merit(self, move: Move, name: Naming) -> str:
        """What makes a card a good one to play while the block is kept."""
        effects, of_it = Effects(self.view, move), self._replace(better=move)
        if effects.own_behind:
            of_it = of_it._replace(contrast=self.contrast._replace(gained=effects.own_behind))
            fact = Fact.IGNORES_OWN_CARDS
        elif not effects.opened:
            fact = Fact.OPENS_A_SPOT
        elif len(effects.behind) < len(Effects(self.view, self.worse).others_behind):
            fact = Fact.BIGGER_GIFT
        else:
            return ""
        return of_it._filled(str(_SENTENCES[fact][1]), name)

    def _as_good_as_passing(self, name: Naming) -> str:
        """Only a card that has a reason is named, so that there is something to learn from it."""
        right = self.verdict.right if self.verdict and self.better.is_pass else ()
        for move in right:
            if move.is_play and (merit := self._merit(move, name)):
                text = _("Playing {move} would do as well.").format(move=move_phrase(move, name))
                return f"{text} {merit}"
        return ""

    def _why_pass(self, name: Naming) -> str:
        if text := self._as_good_as_passing(name):
            return text
        others = [Effects(self.view, move) for move in self.view.plays if move != self.worse]
        is_the_only_way = self.verdict and self.verdict.right == (self.better,)
        if is_the_only_way and others and all(each.opened and each.gift for each in others):
            return _("Any other card would open a spot for the others too.")
        return self._spare()

    def _spare(self) -> str:
        left = self.view.seats[self.view.turn].passes_left
        if not (self.better.is_pass and left):
            return ""
        if left == 1:  # a joker could force that card out first
            text = _("You can spend your last pass, since you keep a card to play next.")
            return text if self.view.rules.joker == "none" else ""
        text = ngettext(
            "Passing still leaves you {count} pass.",
            "Passing still leaves you {count} passes.",
            left - 1,
        )
        return text.format(count=left - 1)
