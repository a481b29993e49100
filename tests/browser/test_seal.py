from playwright.sync_api import expect

from rules_engine import Rules, record
from tests.browser.staging import stage
from tests.positions import find


def test_the_seal_at_the_table_is_the_one_in_the_downloaded_record(visit, server):
    me = stage(visit(), server, find(Rules.preset("race"), lambda v: len(v.hand) == 1 and v.plays))

    def read(part):
        me.button("Rules:").click()
        me.page.get_by_text("Sealed deal").click()
        expect(me.page.locator(part)).to_be_visible()
        me.page.keyboard.press("Escape")
        return me.page.text_content(part)

    seal = read("#digest")
    me.play_to_the_end()
    me.link("Replay").click()
    me.page.wait_for_url("**/replay/**")
    salt = read("#salt")
    with me.page.expect_download() as download:
        me.link("Download").click()
    found = record.read(download.value.path().read_bytes())
    assert found.seal == (seal, salt)
