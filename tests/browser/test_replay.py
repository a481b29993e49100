import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules_engine import record
from tests.browser.player import PHONE
from tests.replays import cards, finished, positions, written

GAME = finished("joker")
POSITIONS = positions(GAME)
LAST = len(GAME.moves)


def paste(player, text):
    player.page.goto("/replay/")
    player.page.get_by_label("Or paste the record").fill(text)
    player.button("Replay").click()
    return player


def replaying(player, game=GAME, names=None):
    paste(player, written(game, names)).page.wait_for_url("**/replay/*/")
    return player


def assert_at(player, move, seat=0):
    expect(player.table).to_have_attribute("data-version", str(move))
    expect(player.page).to_have_url(re.compile(rf"\?move={move}&seat={seat}"))
    position = POSITIONS[move]
    assert player.filled() == cards({*position.layout.down, *position.layout.stranded})
    assert position.is_over or player.hand() == cards(position.hands[seat])
    assert player.values("#moves [aria-current]", "data-move") == [str(move)]
    assert player.page.input_value("#slider") == str(move)


def test_every_way_of_stepping(visit):
    player = replaying(visit())
    page = player.page
    for name, move in [("Next move", 1), ("Last", LAST), ("Back", LAST - 1), ("First", 0)]:
        player.button(name).click()
        assert_at(player, move)
    page.click(".menu > summary")  # which must not swallow the keys
    for key, move in [("ArrowRight", 1), ("End", LAST), ("ArrowLeft", LAST - 1), ("Home", 0)]:
        page.keyboard.press(key)
        assert_at(player, move)
    expect(page.locator("#announcer")).to_contain_text("The deal.")

    page.keyboard.press("Escape")
    page.get_by_role("slider").fill("20")
    page.get_by_role("slider").press("ArrowRight")
    assert_at(player, 21)
    page.click('#moves [data-move="40"]')
    page.keyboard.press("ArrowDown")
    assert_at(player, 41)
    expect(page.locator('#moves [data-move="41"]')).to_be_focused()

    page.get_by_label("Seat to see it from").select_option("2")
    assert_at(player, 41, seat=2)
    page.get_by_label("All hands open").check()
    expect(page).to_have_url(re.compile("hands=open"))
    page.reload()
    assert_at(player, 41, seat=2)
    assert sorted(player.values("#table [data-card]", "data-card")) == sorted(
        str(card) for held in POSITIONS[41].hands for card in held
    )


def test_autoplay_stops_at_the_end_and_gives_way_to_a_step(visit):
    player = replaying(visit())
    page, autoplay = player.page, player.button("Autoplay")
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("slider").fill(str(LAST - 3))
    page.get_by_role("slider").press("Space")
    assert_at(player, LAST)
    expect(autoplay).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#result")).to_be_visible()

    autoplay.click()  # from the deal again
    expect(player.table).to_have_attribute("data-status", "their-turn")
    expect(autoplay).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Home")
    expect(autoplay).to_have_attribute("aria-pressed", "false")


def test_stepping_needs_no_network_and_a_failed_load_is_said(visit):
    player = replaying(visit())
    page = player.page
    page.keyboard.press("ArrowRight")
    assert_at(player, 1)
    page.context.set_offline(True)
    page.get_by_label("All hands open").click()
    expect(page.locator("#notice")).to_contain_text("didn’t load")
    page.keyboard.press("ArrowRight")
    assert_at(player, 2)
    page.context.set_offline(False)
    page.get_by_label("All hands open").check()
    expect(page.locator(".open-hand")).to_have_count(4)
    player.assert_accessible()


def test_sharing_downloading_and_uploading_on_a_phone(visit):
    player = replaying(visit(PHONE, permissions=["clipboard-read", "clipboard-write"]))
    page = player.page
    player.button("Moves").click()
    player.assert_accessible()
    page.click('#moves [data-move="3"]')
    expect(page.locator("#side")).to_be_hidden()
    assert_at(player, 3)

    player.button("More controls").click()
    page.get_by_label("Speed").select_option("2")
    for key, move in (("ArrowRight", 4), ("ArrowLeft", 3)):
        page.keyboard.press(key)
        assert_at(player, move)
    player.assert_accessible()
    player.button("Share").click()
    page.get_by_label("Open at this move").check()
    player.button("Copy link").click()
    expect(page.locator("#copied")).to_have_text("The link is copied.")
    player.assert_accessible()
    assert_at(visit(path=page.evaluate("navigator.clipboard.readText()")), 3)

    page.keyboard.press("Escape")
    with page.expect_download() as download:
        player.link("Download").click()
    file = Path(download.value.path())
    assert record.read(file.read_bytes()).game == GAME

    paste(player, '{"hands": 7}')
    expect(page.locator(".errorlist")).to_contain_text("should be a list")
    expect(page.locator("textarea")).to_have_value('{"hands": 7}')
    player.assert_fits()
    player.assert_accessible()
    page.get_by_label("Record file").set_input_files(file)
    player.button("Replay").click()
    expect(player.table).to_have_attribute("data-version", "0")


def test_an_uploader_deletes_a_record_from_its_menu_or_from_their_list(visit):
    player = visit(PHONE)
    page = player.page
    addresses = [replaying(player).page.url for _ in range(2)]
    page.get_by_label("Menu", exact=True).first.click()
    player.button("Delete this record").click()
    page.click("dialog[open] [data-confirm]")
    expect(page.locator("#uploads li")).to_have_count(1)
    player.assert_accessible()
    player.button("Delete").click()
    page.click("dialog[open] [data-confirm]")
    expect(page.locator("#uploads")).to_have_count(0)
    assert [page.request.get(address).status for address in addresses] == [404, 404]


def test_it_steps_without_a_script(visit):
    player = replaying(visit(java_script_enabled=False))
    player.button("Next move").click()
    assert_at(player, 1)


OVERLAPS = """() => [...document.querySelectorAll(".open-hand")].flatMap(row => {
  const boxes = [...row.querySelectorAll(".card, .pile b")].map(e => e.getBoundingClientRect());
  return boxes.flatMap((a, n) => boxes.slice(n + 1).filter(b =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2).map(() => row.id));
})"""


@pytest.mark.parametrize("players", [2, 4, 5])
def test_an_open_hand_and_its_covered_pile_share_a_row(visit, players):
    game = finished("pai_qi", players)
    page = replaying(visit(PHONE), game).page
    covers = [n for n, move in enumerate(game.moves, 1) if move.kind == "cover"]
    heights = set()
    for move in (0, covers[0], covers[len(covers) // 2]):
        page.goto(f"{page.url.split('?')[0]}?hands=open&move={move}")
        assert page.locator(".open-hand .pile b").count() == sum(n <= move for n in covers)
        assert page.evaluate(OVERLAPS) == []
        heights |= {round(box.bounding_box()["height"]) for box in page.locator(".cards-box").all()}
    assert len(heights) == 1
