"""What earlier releases stored must open, whole, in this one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rules_engine import record, review
from tests.remote import play_out
from tests.server import Server
from tests.tables import soup

RELEASES = sorted((Path(__file__).parent.parent / "releases").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def expected(release):
    return json.loads((release / "expected.json").read_text())


@each_release
def test_a_stored_record_replays(release):
    found = record.read((release / "record.json").read_bytes())
    assert list(found.game.places) == expected(release)["record"]
    assert found.players[0] == "みお"


@each_release
@pytest.mark.thorough
def test_a_stored_database_opens_and_plays_on(release, tmp_path, remote):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "sevens.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text(encoding="utf-8"))
    stored = expected(release)

    with Server(tmp_path) as server:
        mio = remote(stored["live_table"], server)
        mio.send("/accounts/login/", login="mio", password="seven of diamonds")
        history = soup(mio.http.get("/history/"))
        links = [link for link in history.select("main a") if link.text.strip() == "Replay"]
        assert len(links) == stored["games_in_record"]
        assert mio.http.get(history.select_one("header img")["src"]).content[8:12] == b"WEBP"

        replayed = json.loads(
            server.run(f"""
                import json
                from games.replays import finding
                keys = {list(stored["replays"])}
                print(json.dumps({{key: finding.find(key).game.places for key in keys}}))
            """)
        )
        assert replayed == stored["replays"]
        assert mio.http.get(f"/replay/{stored['reviewed']}/").status_code == 200
        for path, (selector, texts) in stored.get("pages", {}).items():
            # The spaces between cells are the template's, and not what was stored.
            shown = [node.text for node in soup(mio.http.get(path)).select(selector)]
            assert [text.replace(" ", "") for text in shown] == [t.replace(" ", "") for t in texts]

        assert len(mio.connect().shown.select(".log > li")) == stored["live_moves"] + 1
        play_out([mio])


def test_a_review_from_format_1_keeps_its_accuracy():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((RELEASES[0] / "database.sql").read_text(encoding="utf-8"))
        rows = database.execute("""
            SELECT r.format, r.verdicts, r.accuracy, g.hands FROM games_review r
            JOIN games_game g ON g.id = r.game_id WHERE r.accuracy IS NOT NULL
        """).fetchall()
    assert rows
    for number, verdicts, accuracy, hands in rows:
        read = tuple(map(review.Verdict.from_dict, json.loads(verdicts)))
        assert number == review.FORMAT
        assert review.Review(len(json.loads(hands)), read).accuracy == pytest.approx(accuracy)
