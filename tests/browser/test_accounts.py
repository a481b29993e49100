import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.accounts.people import PASSWORD
from tests.browser.player import DESKTOP, EACH_SIZE, PHONE, SIZES


def submit(player, button, **fields):
    for name, value in fields.items():
        player.page.fill(f"main [name={name}]", value)
    with player.page.expect_navigation():
        player.page.locator("main").get_by_role("button", name=button, exact=True).click()


def sign_up(player, username):
    submit(player, "Sign up", username=username, password1=PASSWORD, password2=PASSWORD)


def test_a_guest_signs_up_in_mid_game_and_carries_on_from_another_device(visit):
    phone = visit(PHONE).start()
    phone.play_turns(1)
    table, hand = phone.page.url, phone.hand()
    phone.page.click(".menu > summary")
    phone.page.click(".elsewhere > summary")
    phone.link("Sign up").click()
    sign_up(phone, "Émile")
    assert (phone.page.url, phone.hand()) == (table, hand)
    phone.page.click(".menu > summary")
    with phone.page.expect_response("**/accounts/preferences/"):
        phone.page.get_by_label("Sound").check()

    desktop = visit(DESKTOP, path="/accounts/login/")
    submit(desktop, "Log in", login=" éMILE ", password=PASSWORD)
    expect(desktop.button("Sound")).to_have_text("Sound: on")
    desktop.link("Continue").click()
    desktop.wait_for_turn()
    assert desktop.hand() == hand
    desktop.take_turn()

    other_tab = desktop.page.context.new_page()
    other_tab.goto("/")
    other_tab.click(".menu > summary")
    other_tab.get_by_role("button", name="Log out").click()
    expect(other_tab.get_by_role("link", name="Log in")).to_be_visible()
    expect(other_tab.get_by_role("link", name="Continue")).to_have_count(0)
    expect(other_tab.locator("#sound")).to_have_text("Sound: off")
    expect(desktop.table).to_have_count(0)


@pytest.mark.parametrize("size", EACH_SIZE)
def test_every_page_fits_and_is_accessible(visit, size):
    player = visit(SIZES[size], path="/accounts/password/reset/")
    page = player.page

    def check():
        player.assert_fits(scrolls=True)
        player.assert_accessible()

    check()
    page.goto("/accounts/login/")
    submit(player, "Log in", login="nobody", password="wrong")
    check()
    page.goto("/accounts/signup/")
    check()
    sign_up(player, size + "W" * 60)
    for path in ("profile", "email", "password/change", "delete"):
        page.goto(f"/accounts/{path}/")
        check()
    if size == "desktop":
        page.set_viewport_size({"width": 900, "height": 800})  # the narrowest full header
    page.click(".menu > summary")
    check()
    page.keyboard.press("Escape")
    submit(player, "Delete my account", password=PASSWORD)
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()


def test_a_picture_is_uploaded_and_a_huge_one_is_refused_before_it_is_sent(visit, tmp_path):
    player = visit(path="/accounts/signup/?next=/accounts/profile/")
    sign_up(player, "painter")
    huge = tmp_path / "huge.jpg"
    huge.write_bytes(bytes(26 * 1024 * 1024))
    player.page.set_input_files("[name=avatar]", huge)
    expect(player.page.locator(".errorlist")).to_contain_text("over 25 MB")

    picture = io.BytesIO()
    Image.new("RGB", (600, 400), "teal").save(picture, "JPEG")
    file = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": picture.getvalue()}
    player.page.set_input_files("[name=avatar]", file)
    submit(player, "Save")
    expect(player.page.locator("main img")).to_have_js_property("naturalWidth", 256)
    player.page.get_by_label("Remove my picture").check()
    submit(player, "Save")
    expect(player.page.locator("main .portrait")).to_have_text("P")


def test_the_admin_works_under_the_content_security_policy(visit, server):
    server.run(f"""
        from accounts.models import User
        User.objects.create_superuser("operator", password="{PASSWORD}")
    """)
    operator = visit().start()
    page = operator.page
    page.goto("/admin/")
    submit(operator, "Log in", login="operator", password=PASSWORD)
    expect(page.locator("#site-name")).to_have_text("Sevens admin")
    for model in ("games/table", "games/match", "games/game", "accounts/user"):
        page.goto(f"/admin/{model}/")
        page.locator("#result_list tbody th a").first.click()
        page.wait_for_url("**/change/")
    expect(page.locator(".selector-chosen")).to_have_count(2)  # built by the admin's scripts
    page.goto(page.url.replace("/change/", "/password/"))
    page.goto("/admin/accounts/user/add/")
