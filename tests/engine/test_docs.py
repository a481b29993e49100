import doctest
import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "engine.md"


def test_the_python_example_runs_as_shown():
    [example] = re.findall(r"```pycon\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    test = doctest.DocTestParser().get_doctest(example, {}, PAGE.name, str(PAGE), 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed
