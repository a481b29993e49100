"""Checks a contrast against the whole game, by playing the moves and looking at what follows."""

from rules_engine import JOKER, PASS, scoring
from rules_engine.contrast import Fact
from rules_engine.effects import waits


class Outcome:
    def __init__(self, game, move):
        self.before, self.after, self.move = game, game.play(move), move
        self.hand = self.after.hands[game.turn]
        self.layout = game.layout if move.is_pass else self.after.layout
        self.laid = [card for card in (move.joker_spot, move.card) if card]
        self.opened = self.layout.open - game.layout.open - self.hand

    def change(self, card):
        """In the number of cards that must go down before this one."""
        was, now = waits(self.before.layout, card.suit), waits(self.layout, card.suit)
        return now.get(card, 0) - was.get(card, 0)

    def frees(self, card):
        """It lies beyond a card just played, in a way that the row can grow."""
        for spot, way in ((spot, way) for spot in self.laid for way in (-1, 1)):
            while (spot := spot.step(way)) not in self.before.layout.row(spot.suit).run:
                wraps = self.before.rules.ends != "closed"
                if spot in self.laid[:1] or (
                    not wraps and spot == self.layout.end(spot.suit, -way)
                ):
                    break
                if spot == card:
                    return True
        return False

    def blocked(self, card):
        """Some other player's card must go down first."""
        layout = self.layout
        while ready := layout.open & self.hand:
            layout = layout.with_cards([min(ready)])
        return card in self.hand and card not in layout.down

    @property
    def pips(self):
        rules = self.before.rules
        return sum(scoring.of(rules).card_price(rules, card) for card in self.hand)


def is_true(game, worse, better, found):
    """Whether what is said holds of one move and not of the other."""
    bad, good = Outcome(game, worse), Outcome(game, better)
    me, lost, gained = game.turn, set(found.lost), set(found.gained)
    hand, seat = game.hands[me], game.seats[me]
    if found.rival is not None:
        rival = game.seats[found.rival]
        is_of_passes = found.theme.value in ("dots", "squeeze")
        short = rival.pass_eliminates(game.rules) if is_of_passes else rival.cards < 4
        if found.rival == me or not rival.cards or not short:
            return False
    leads_home = all(card in good.hand and good.frees(card) for card in gained)
    stuck = 2 if game.rules.joker == "bridge" else 1
    match found.fact:
        case Fact.MISSES_THE_FINISH:
            return good.after.history[-1].went_out and not bad.after.history[-1].went_out
        case Fact.ELIMINATES:
            return bad.after.seats[me].eliminated and not good.after.seats[me].eliminated
        case Fact.STRANDS_THE_JOKER:
            strands = [JOKER in each.hand and len(each.hand) <= stuck for each in (bad, good)]
            return strands == [True, False] and not game.rules.joker_last
        case Fact.KEEPS_THE_JOKER:
            return JOKER in bad.hand and JOKER not in good.hand and not game.rules.joker_last
        case Fact.SPENDS_THE_JOKER:
            return JOKER not in bad.hand and JOKER in good.hand
        case Fact.INVITES_THE_JOKER:
            held = any(JOKER in other for other in game.hands) and JOKER not in hand
            return held and lost == bad.hand & bad.layout.open and not good.hand & good.layout.open
        case Fact.BARES_THE_LAST_CARD:
            held = any(JOKER in other for other in game.hands) and JOKER not in hand
            is_bare = lost == bad.hand <= bad.layout.open and len(lost) == 1
            return held and is_bare and len(good.hand) == 2 == stuck + 1
        case Fact.STARTS_A_ROW:
            suit = worse.card.suit
            is_new = not game.layout.row(suit).run and not good.layout.row(suit).run
            return is_new and len(lost) > 1 and not lost & hand and all(map(bad.frees, lost))
        case Fact.SHUTS_OWN_CARDS:
            return all(c in hand and bad.change(c) > 0 >= good.change(c) for c in lost)
        case Fact.LEAVES_AN_END_OPEN:
            shut = gained <= good.layout.closed_ends - bad.layout.closed_ends
            return shut and any(good.change(card) < 0 for card in good.hand - {JOKER})
        case Fact.KEEPS_PIPS:
            return bad.pips - good.pips == found.number
        case Fact.GIFT | Fact.BIGGER_GIFT:
            theirs = lost and not lost & hand and all(map(bad.frees, lost))
            return theirs and leads_home and all(good.change(card) >= 0 for card in bad.opened)
        case Fact.OPENS_A_SPOT:
            return lost == bad.opened and not good.opened
        case Fact.IGNORES_OWN_CARDS:
            helps = any(bad.blocked(card) and bad.change(card) < 0 for card in gained)
            return gained and leads_home and all(map(good.blocked, gained)) and not helps
        case Fact.SHORTER_ROAD:
            (card,) = gained
            is_far = waits(good.layout, card.suit)[card] >= found.number
            return leads_home and is_far and all(map(bad.frees, lost))
        case Fact.RUNS_DRY:
            return not bad.hand & bad.layout.open and gained == good.hand & good.layout.open
        case Fact.SPENDS_A_PASS:
            spent = bad.after.seats[me].passes_left == found.number == seat.passes_left - 1
            return spent and better != PASS and all(map(bad.blocked, lost))
        case Fact.LOSES_A_TURN:
            return len(good.hand) < len(bad.hand) == len(hand)
    return found.fact is Fact.SUBTLE
