"""The dialog that lists the rules in force."""

from django.utils.safestring import SafeString

from games.board.fragments import cached, render
from games.words import rule_words
from rules_engine import Rules


@cached(256)
def rules_html(rules: Rules) -> SafeString:
    return render("board/rules.html", {"lines": rule_words.in_force(rules)})
