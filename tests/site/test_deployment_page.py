import re
import subprocess

from games.capacity import limits
from tests import route_limits
from tests.server import ROOT
from tests.servers.manual import PAGE


def test_every_setting_is_in_the_table():
    source = "".join(path.read_text() for path in (ROOT / "sevens_site").glob("*.py"))
    read = set(re.findall(r'"(SEVENS_\w+|\w+_URL)"', source))
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", PAGE, re.M)) == read


def test_the_stated_limits_are_the_real_ones():
    for limit in {
        *route_limits.BY_URL_NAME.values(),
        *route_limits.READS_BY_URL_NAME.values(),
        limits.SOCKETS,
    }:
        row = rf"^\| [^|]*{limit.name}[^|]* \| {limit.per_visitor} \| {limit.per_address} \|$"
        assert re.search(row, PAGE, re.M | re.I), limit


def test_git_ignores_copies_of_the_database(tmp_path):
    copies = ["all.jsonl", "backup.dump", "a.backup", "a.sqlite3", "deploy/backups/any"]
    (tmp_path / ".gitignore").write_text((ROOT / ".gitignore").read_text())
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    ignored = subprocess.check_output(["git", "check-ignore", *copies], cwd=tmp_path, text=True)
    assert ignored.split() == copies
