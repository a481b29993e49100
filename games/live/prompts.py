"""What the line above the hand says."""

from django.utils.translation import gettext as _

from games import words
from games.board.hand import latest_gift
from games.board.piles import is_all_lost
from games.board.seats import Person
from games.tables.snapshot import Snapshot
from rules_engine import PassBar, View
from rules_engine.ai import is_warming_up


def prompt_text(table: Snapshot, view: View, people: list[Person], is_shared: bool = False) -> str:
    if table.frozen:
        return _("The game is paused.")
    if view.seat is None and table.is_paused:
        return _("The game is paused until a player comes back.")
    text = _advice(view, people) if view.my_turn else _meanwhile(view, people)
    # On a shared device, a hand is not shown between its turns.
    if (gift := latest_gift(view)) and gift.move.card and (is_shared or not view.my_turn):
        giver = words.isolated(people[gift.seat].name)
        news = _("{name} gave you {card}.").format(name=giver, card=gift.move.card.label)
        return f"{news} {text}"
    return text


def _advice(view: View, people: list[Person]) -> str:
    if view.asker is not None:
        if view.hand & view.layout.open and view.hand - view.layout.open:
            text = _("{name} is stuck. Choose a card to give, but not one that can be played.")
        else:
            text = _("{name} is stuck. Choose a card to give.")
        return text.format(name=words.isolated(people[view.asker].name))
    if view.is_extra_play:
        if view.plays:
            text = _("{card} ended a row, so you may play again, or stop.")
        else:
            text = _("{card} ended a row, but you have no other card to play.")
        return text.format(card=view.history[-1].cards_down[0].label)
    if view.pass_bar is PassBar.OPENING and view.rules.stuck == "cover":  # which has no pass
        return _("Play {card} to begin.").format(card=words.move_name(view.plays[0]))
    if view.plays:
        is_news = view.pass_bar != PassBar.NO_HOLDING_BACK  # which holds on every turn
        return (is_news and words.why_no_pass(view)) or _("Play a raised card.")
    if is_all_lost(view):
        return _("All your cards are lost, so cover any.")
    if view.rules.stuck == "cover":
        return _("You must cover a card. Each shows its cost in pips.")
    if view.rules.stuck == "take":
        return _("You have nothing to play. Press Pass, and you will be given a card.")
    if view.pass_eliminates:
        return _("You have nothing to play, and this pass will eliminate you.")
    return _("You have nothing to play, so press Pass.")


def _meanwhile(view: View, people: list[Person]) -> str:
    mine = None if view.seat is None else view.seats[view.seat]
    if mine and mine.place:
        place = {"place": words.ordinal(mine.place)}
        if mine.eliminated:
            return _("You were eliminated, and come %(place)s.") % place
        return _("You finished in %(place)s place!") % place
    if mine and not mine.cards:
        return _("Your hand is empty. The piles are counted when everyone’s is.")
    mover = people[view.turn]
    name = {"name": words.isolated(mover.name)}
    if mover.level == "hard" and is_warming_up():
        return str(words.WARMING_UP)
    if mover.connected is False:
        return _("%(name)s is away. The computer steps in when the clock runs out.") % name
    if view.asker is None:
        return _("Waiting for %(name)s…") % name
    if view.asker == view.seat:
        return _("%(name)s is choosing a card for you…") % name
    asker = words.isolated(people[view.asker].name)
    return _("%(name)s is choosing a card for %(asker)s…") % (name | {"asker": asker})
