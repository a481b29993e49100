from playwright.sync_api import expect

from rules_engine import Rules, record
from tests.browser.staging import stage
from tests.positions import find


def test_the_seal_at_the_table_is_the_one_in_the_downloaded_record(visit, server):
    me = stage(visit(), server, find(Rules.preset("race"), lambda v: len(v.hand) == 1 and v.plays))
    me.page.get_by_text("Sealed deal").click()
    seal = me.page.inner_text("#digest")
    me.play_to_the_end()
    expect(me.page.locator("#digest")).to_be_visible()
    me.link("Replay").click()
    me.page.get_by_text("Sealed deal").click()
    with me.page.expect_download() as download:
        me.link("Download").click()
    found = record.read(download.value.path().read_bytes())
    assert found.seal == (seal, me.page.inner_text("#salt"))
