"""How much a page asks of a server that is not answering, on a clock that the test turns."""

from itertools import pairwise

import pytest

HIDE = "Object.defineProperty(document, 'hidden', {value: true})"
# No socket ever opens, and every poll fails. Each notes when it was tried.
OUTAGE = """
    window.tried = {sockets: [], polls: []};
    window.fetch = async () => {
        tried.polls.push(Date.now());
        return new Response("", {status: 503});
    };
    window.WebSocket = class extends EventTarget {
        constructor() { super(); tried.sockets.push(Date.now()); }
        close() {}
    };
"""


@pytest.mark.parametrize("hidden", [False, True])
def test_a_page_backs_off_with_jitter_and_a_hidden_one_never_polls(visit, hidden):
    page = visit(path="/faq/").page
    page.clock.install()
    page.add_init_script(OUTAGE + (HIDE if hidden else ""))
    page.goto("/")
    page.wait_for_function("tried.sockets.length")
    for _ in range(100):
        page.clock.run_for(6000)
    tried = page.evaluate("tried")
    assert 3 <= len(tried["sockets"]) <= 12
    if hidden:
        assert tried["polls"] == []
    else:
        gaps = [b - a for a, b in pairwise(tried["polls"])][3:]
        assert min(gaps) >= 20_000
        assert len({round(gap, -3) for gap in gaps}) > 3


# A socket that only beats, and polls that find nothing new.
QUIET = """
    window.polls = [];
    window.fetch = async () => {
        polls.push(Date.now());
        return new Response(null, {status: 204});
    };
    window.WebSocket = class extends EventTarget {
        constructor() {
            super();
            window.say = (data) => this.dispatchEvent(new MessageEvent("message", {data}));
            setInterval(() => say(" "), 5000);
        }
        close() {}
    };
"""


def test_a_quiet_table_polls_less_and_less_until_something_happens(visit):
    page = visit().page
    page.get_by_role("button", name="Start").click()
    page.wait_for_url("**/table/*/")
    page.clock.install()
    page.add_init_script(QUIET)
    page.reload()
    page.wait_for_function("Boolean(window.say)")

    def polls_in(seconds):
        for _ in range(seconds):
            page.clock.run_for(1000)
        return page.evaluate("polls.splice(0)")

    assert [round(b - a, -4) for a, b in pairwise(polls_in(125))] == [20_000, 40_000, 40_000]
    page.evaluate("say('<p></p>')")
    assert len(polls_in(12)) == 1
