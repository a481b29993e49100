"""A family and a class: late, asleep and on the wrong phone."""

from playwright.sync_api import expect

from tests.browser.friends import play
from tests.browser.staging import near_the_end
from tests.browser.test_seen import SMALL
from tests.browser.test_together import give_name


def test_grandma_changes_phone_in_a_game_and_a_latecomer_sits_down_after_it(visit, server):
    mum = visit(SMALL, path="/clubs/new/")
    mum.page.get_by_label("The club’s name").fill("The Okafors")
    mum.page.get_by_label("Your name").fill("Mum")
    mum.button("Start a club").click()
    link = mum.page.input_value("#invite-url")
    grandma, ann = visit(SMALL, path=link), visit(SMALL, path=link)
    give_name(grandma, "Grandma", "Join")
    give_name(ann, "Ann", "Join")
    mum.button("Play").click()
    grandma.button("Play").click()
    expect(mum.page.locator(".roster .person")).to_have_count(2)
    mum.button("Start").click()
    expect(grandma.page.locator("#hand")).to_be_visible()
    hand, table = grandma.hand(), grandma.page.url
    grandma.page.close()

    ann.button("Play").click()
    expect(ann.page.locator("#next-match")).to_be_visible()
    phone = visit(SMALL, path=table)
    phone.button("Are you Grandma").click()
    mum.button("Give it back").click()
    expect(phone.page.locator("#hand")).to_be_visible()
    assert phone.hand() == hand

    near_the_end(server, table)
    for player in mum, phone:
        player.page.reload()
    play([mum, phone])
    for player in mum, phone:
        player.button("Rematch").click()
    expect(ann.page.locator("#room-status")).to_contain_text("You are seated")
    phone.page.goto(link)
    expect(phone.page.locator("#members")).to_contain_text("Grandma")
    phone.button("Leave").first.click()
    phone.page.click("dialog[open] [data-confirm]")
    expect(phone.page).to_have_url(f"{server.url}/")


def test_the_projector_fits_120_and_a_pupil_reading_the_rules_is_called(visit, own_server):
    server = own_server.start()
    teacher = visit({"viewport": {"width": 1366, "height": 650}}, server, "/tournaments/new/")
    teacher.button("Get a code").click()
    mio = visit(SMALL, server, "/join/")
    mio.page.get_by_label("Code").fill(teacher.page.inner_text("#code"))
    give_name(mio, "Mio", "Join")
    expect(mio.page.locator("#now")).to_contain_text("You are in")
    mio.page.goto("/rules/")
    server.run("""
        from accounts.models import Player
        from games.models import Tournament
        for n in range(119):
            player = Player.objects.create(identity=f"guest:{n}")
            Tournament.objects.get().entrants.create(player=player, name=f"Bartholomew {n}")
    """)
    teacher.page.reload()
    expect(teacher.page.locator("#standings li")).to_have_count(120)
    teacher.assert_fits()
    teacher.button("Start").click()
    expect(teacher.page.locator("#tables bdi")).to_have_count(120)
    teacher.assert_fits()
    mio.link("Go to your table").click()
    expect(mio.page.locator("#hand")).to_be_visible()
