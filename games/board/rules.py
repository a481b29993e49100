"""The dialog that lists the rules in force."""

from django.utils.safestring import SafeString

from games.board.fragments import cached, render
from games.words import rule_words
from rules_engine import Rules


@cached(256)
def _facts(rules: Rules) -> SafeString:
    return render("board/facts.html", {"lines": rule_words.in_force(rules)})


def rules_html(rules: Rules, seal: str = "") -> SafeString:
    return render("board/rules.html", {"facts": _facts(rules), "seal": seal, "stuck": rules.stuck})
