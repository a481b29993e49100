import random

import pytest
from playwright.sync_api import expect

from games.tables.forms import RulesForm
from games.words.rule_words import as_fields, settings
from rules_engine import Rules
from tests.browser.friends import join, play, start
from tests.browser.player import PHONE
from tests.browser.test_sizes import faults_at_every_size
from tests.positions import as_text, find

LAST_CARD = find(Rules.preset("badam_satti"), lambda view: len(view.hand) == 1 and view.plays, 3)


def test_friends_open_their_house_rules_and_finish_seven_games_of_badam_satti(visit, server):
    asha = visit(PHONE)
    page = asha.page
    asha.choose(preset="western", length=7)
    asha.button("Adjust these rules").click()
    expect(page.locator("[name=passes]")).to_have_value("none")
    expect(page.locator("[name=eliminated_cards]")).to_be_hidden()
    asha.choose(opener="h7", scoring="pips")
    expect(page.locator("[name=finish]")).to_be_hidden()
    expect(page.get_by_text("The lowest total wins. So the game is set to end")).to_be_visible()
    asha.assert_accessible()
    asha.button("Share or keep").click()
    expect(page.locator("h1")).to_have_text("Badam Satti (Indian)")
    asha.assert_accessible()

    ravi = visit(path=page.input_value("#address"))
    ravi.link("Open a table").click()
    ravi.page.get_by_label("Name").fill("Ravi")
    ravi.button("Open a table").click()
    link = ravi.page.input_value("#invite-url")
    join(asha, link, "Asha")
    ravi.button("Add CPU").click()
    expect(asha.table).to_contain_text("CPU1")
    start(ravi, asha)
    play([ravi, asha])
    first = dict(
        zip(
            *(page.locator(c).all_text_contents() for c in (".sheet bdi", ".sheet td:last-child")),
            strict=True,
        )
    )

    # The other six games are joined at their last card.
    hands, moves = as_text(LAST_CARD)
    for number in range(2, 8):
        for person in (ravi, asha):
            person.button("Next game").click()
        expect(ravi.table).to_contain_text(f"Game {number} of 7")
        server.run(f"""
            from tests.positions import put_on_table
            put_on_table({link.split("/")[-2]!r}, {hands}, {moves})
        """)
        ravi.page.reload()
        play([ravi])
        expect(asha.table).to_have_attribute("data-status", "over")

    for name, hand in zip(("Ravi", "You", "CPU1"), LAST_CARD.hands, strict=True):
        each = 0 if name == "Ravi" else sum(card.rank for card in hand)
        cells = page.locator(".sheet tr", has_text=name).locator("td:not(:first-child)")
        expect(cells).to_have_text(
            [first[name], *[str(each)] * 6, str(int(first[name]) + 6 * each)]
        )
    totals = list(map(int, page.locator(".sheet td:last-child").all_text_contents()))
    assert totals == sorted(totals)
    expect(page.locator("#headline")).to_contain_text("the match")
    assert faults_at_every_size(asha, "seven-games") == []


def test_a_game_of_parliament(visit):
    me = visit(PHONE).start(preset="parliament", players=5)
    assert me.values(".row.H [data-spot]", "data-spot")[-2:] == ["HK", "HA"]
    assert "on the dealer’s left" in me.log()[0]
    me.play_turns(5)
    assert faults_at_every_size(me, "parliament") == []
    me.play_to_the_end()
    for ace in (card for card in me.filled() if card[1] == "A"):
        assert f"{ace[0]}K" in me.filled()


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_custom_shows_what_applies_and_deals_what_it_shows(visit, script):
    me, rng = visit(PHONE, path="/?rules=custom", java_script_enabled=script), random.Random(1)
    for _ in range(30):
        select = rng.choice(me.page.locator(".custom select:visible").all())
        for each in (select, me.page.locator("[name=stuck]")):
            each.select_option(index=rng.randrange(each.locator("option").count()), force=True)
        fields = me.page.locator(".custom select").evaluate_all(
            "all => all.map(each => [each.name, each.value, each.checkVisibility()])"
        )
        form = RulesForm({"preset": "custom"} | {name: value for name, value, _seen in fields})
        assert form.is_valid()
        shown, rules = {name: value for name, value, seen in fields if seen}, form.rules()
        assert shown.items() <= as_fields(rules).items()
        assert {*shown, "hold_back", "finish"} == {*settings(rules), "hold_back", "finish"}


def test_from_pai_qi_to_other_rules(visit):
    me = visit(PHONE)
    me.choose(preset="pai_qi")
    me.button("Adjust these rules").click()
    expect(me.page.locator(".custom legend:visible")).to_have_text(
        ["Being stuck", "Starting", "The cards"]
    )
    expect(me.page.locator(".custom .help:visible")).to_contain_text("cover count against you")
    me.assert_accessible()
    me.choose(stuck="take", extra_play="true", opener="h7")
    expect(me.page.locator("[name=scoring] option")).to_have_count(3)
    expect(me.page.locator("[name=scoring]")).to_have_value("places")
    me.start()
    expect(me.button("Rules: Sjuan")).to_be_visible()
