"""Covering, giving and the extra play, at a table."""

import random
from datetime import timedelta

import pytest

from games.board.piles import is_all_lost
from games.board.story import sentence
from games.live import duties
from games.live.presenter import render_table
from games.models import Move
from games.tables import play
from rules_engine import STOP, Game, MoveKind, Rules
from rules_engine.story import Block, Burden, Cut, Margin, Race, stories
from tests.friends import gather
from tests.positions import as_text, find, put_on_table
from tests.tables import soup

pytestmark = pytest.mark.django_db

PAI_QI, RISTISEISKA, SJUAN = map(Rules.preset, ("pai_qi", "ristiseiska", "sjuan"))


def seated_at(game, preset, *, shared=False, **setup):
    """Ann, Bo and Cy. With `shared`, Cy plays on Ann's device."""
    friends = gather("Ann", "Bo", *["Cy"] * (not shared), players=3, preset=preset, **setup)
    if shared:
        friends[0].post("add-someone", name="Cy", face="owl")
    friends[0].post("start")
    put_on_table(friends[0].key, *as_text(game), game.first, by="person")
    return friends


def move(friend, text):
    return friend.post("move", version=friend.table.version, move=str(text))


def text_of(page, selector):
    return page.select_one(selector).text.strip().replace("\u2068", "").replace("\u2069", "")


def random_games(rules, count=15):
    """Each as a list of its positions."""
    for seed in range(count):
        rng = random.Random(seed)
        positions = [Game.deal(rules, 2 + seed % 5, rng)]
        while not (game := positions[-1]).is_over:
            positions.append(game.play(rng.choice(game.legal_moves())))
        yield positions


def must_cover(view):
    return not view.plays and any(len(view.lost_with(card)) > 1 for card in view.hand)


def test_a_coverer_sees_the_costs_and_the_pile_and_the_others_a_count():
    game = find(PAI_QI, lambda view: must_cover(view) and not view.killed, 3)
    ann, bo, _cy = seated_at(game, "pai_qi")
    view, page = game.view(0), ann.page()
    costs = {cost.parent["data-card"]: int(cost.text) for cost in page.select("#hand .cost")}
    in_play = view.hand - view.killed
    assert costs == {str(c): sum(map(PAI_QI.rank, view.lost_with(c))) for c in in_play}
    assert text_of(page, "#pass") == "Cover"
    assert "Choose a card to cover." in move(ann, "pass").text

    card = max(sorted(view.hand), key=lambda card: len(view.lost_with(card)))
    page = soup(move(ann, f"cover:{card}"))
    assert card.label in text_of(page, "#pile")
    assert [spot["data-spot"] for spot in page.select("#layout .covered")] == [str(card)]
    killed = {spot["data-spot"] for spot in page.select("#layout .killed")}
    assert killed == set(map(str, view.layout.beyond(card)))
    theirs = bo.page()
    assert text_of(theirs, '[data-seat="0"] .pile-count') == "1"
    assert text_of(theirs, ".log li") == "Ann covered a card."
    assert not theirs.select("#layout .covered")


def test_the_result_turns_over_the_piles_and_the_log():
    game = next(g for g in random_games(PAI_QI) if g[0].players == 3)[-2]
    ann, *_ = seated_at(game, "pai_qi", length=3)
    before = ann.table
    table = play.computer_moves(before, game.legal_moves()[0], Move.By.PERSON)
    page, game = soup(render_table(table, ann.seat.identity, since=before)), table.deal.game
    piles = {frozenset(b.text for b in pile.select("b")) for pile in page.select(".sheet .pile")}
    assert piles == {frozenset(c.label for c in game.view(n).pile(n)) for n in range(3)} - {
        frozenset()
    }
    assert len(page.select(".log li")) == len(game.history) + 1
    assert "covered a card" not in page.text


def test_a_hand_is_called_lost_only_if_none_of_it_is_ever_played():
    deduced = 0
    for positions in random_games(PAI_QI):
        for view in (game.view(game.turn) for game in positions):
            assert is_all_lost(view) or not view.hand or not view.hand <= view.killed
            if is_all_lost(view):
                assert view.hand.isdisjoint(positions[-1].layout.down)
                deduced += not view.hand <= view.killed
    assert deduced


def asked(view):
    return view.asker is not None and view.hand & view.layout.open and view.hand - view.layout.open


def test_a_giver_is_told_who_asks_and_only_the_two_see_the_card():
    game = find(RISTISEISKA, lambda view: asked(view) and view.asker == 1, 3)
    ann, bo, cy = seated_at(game, "ristiseiska")
    assert "Bo is stuck" in text_of(ann.page(), "#prompt")
    assert text_of(bo.page(), "#advice") == "Ann is choosing a card for you…"
    kept = min(game.hands[0] & game.layout.open)
    assert "can be played now" in move(ann, f"give:{kept}").text
    gift = game.legal_moves()[0]
    move(ann, gift)
    page = bo.page()
    assert page.select_one("#hand .new").parent["data-card"] == str(gift.card)
    assert text_of(page, "#advice").startswith(f"Ann gave you {gift.card.label}.")
    entry = cy.page().select_one(".log li")
    assert (entry.text, entry["data-moment"]) == (
        "Ann gave a card. Bo took it.",
        "give 0:back 1:back",
    )


def test_a_watcher_is_never_told_of_a_gift_to_them():
    game = find(RISTISEISKA, lambda view: len(view.history) > 2 and view.history[-1].move.card, 3)
    ann, *_others = seated_at(game, "ristiseiska")
    assert "gave you" not in render_table(ann.table, None)


def test_the_log_owns_up_to_a_move_made_while_someone_was_removed():
    ann, bo, _cy = seated_at(find(PAI_QI, must_cover, 3, seat=1), "pai_qi")
    ann.post(f"seats/{ann.table.seats[1].id}/remove")
    table = ann.table
    play.computer_moves(table, table.deal.game.legal_moves()[0], Move.By.CPU)
    ann.post(f"seats/{table.bars[0].id}/let-back")
    assert text_of(bo.page(), ".log li").startswith("You had gone away, so the computer moved.")


def test_on_a_shared_device_a_gift_is_shown_with_the_hand_and_never_in_the_log():
    game = find(RISTISEISKA, lambda view: view.asker == 0, 3, seat=2)
    ann, bo = seated_at(game, "ristiseiska", shared=True)
    page = ann.page()
    assert (text_of(page, "#cover b"), page.select("[data-card]")) == ("Cy gives a card", [])
    gift = game.legal_moves()[0]
    assert gift.card.label not in soup(move(ann, gift)).text
    while (table := bo.table).to_move.name != "Ann":
        play.computer_moves(table, table.deal.game.legal_moves()[0], Move.By.PERSON)
    page = soup(ann.post("show", version=table.version))
    assert text_of(page, "#advice").startswith(f"Cy gave you {gift.card.label}.")
    assert " got " not in " ".join(entry.text for entry in page.select(".log li")[:-1])


@pytest.mark.parametrize("can_play", [False, True])
def test_an_empty_extra_play_stops_itself_and_the_clock_does_not_tell(can_play, settings):
    settings.SEVENS_CPU_DELAY = None
    game = find(SJUAN, lambda view: view.is_extra_play and bool(view.plays) == can_play, 3)
    ann, bo, _cy = seated_at(game, "sjuan", timer=60)
    page, table = ann.page(), ann.table
    assert "ended a row" in text_of(page, "#advice")
    assert page.select_one("#pass")["value"] == "stop"
    assert duties.deadline(table) - table.turn_started_at == timedelta(seconds=60)
    duty = duties.next_duty(table)
    wait = 60 if can_play else duties.PACE_SECONDS[table.pace]
    assert duty.due - table.turn_started_at == timedelta(seconds=wait)
    if not can_play:
        play.computer_moves(table, STOP, duty.by)
        assert text_of(bo.page(), ".log li") == "Ann made no extra play."


@pytest.mark.parametrize("rules", [PAI_QI, RISTISEISKA, SJUAN])
def test_the_results_sentence_is_true(rules):
    kinds = set()
    for positions in random_games(rules):
        end = positions[-1]
        steps = list(zip(positions, end.history, strict=False))
        out = {turn.seat: positions[n] for n, turn in enumerate(end.history, 1) if turn.went_out}
        for seat, told in enumerate(stories(end)):
            kinds.add(type(told))
            assert sentence(told, seat, False, "ABCDEF")
            match told:
                case Cut(coverer, card, loser, lost, pips):
                    then = next(g for g, t in steps if t.move.card == card and t.seat == coverer)
                    assert card in end.view(coverer).pile(coverer)
                    assert set(lost) <= then.hands[loser] & set(end.layout.beyond(card))
                    assert set(lost) <= set(end.view(loser).pile(loser))
                    assert pips == sum(map(rules.rank, lost))
                case Margin(pips, rival, rivals_pips):
                    assert (-pips, -rivals_pips) == (end.points[seat], end.points[rival])
                    assert 1 in (end.places[seat], end.places[rival])
                case Burden(giver, card, first):
                    gifts = [t for t in end.history if t.move.kind is MoveKind.GIVE]
                    assert any(
                        (t.seat, t.move.card, t.given_to) == (giver, card, seat) for t in gifts
                    )
                    assert card in out[first].hands[seat]
                case Race(first, second, cards):
                    assert len(out[first].hands[second]) == cards
                case Block(holder, card, rounds, blocked, waiting):
                    kept = [
                        g
                        for g, t in steps
                        if t.seat == holder and t.is_in_order and t.move.card != card
                        if card in g.hands[holder] & g.layout.open
                        if set(waiting) <= g.hands[blocked]
                    ]
                    assert len(kept) >= rounds
    assert kinds == ({Cut, Margin} if rules == PAI_QI else {Block, Burden, Race})
