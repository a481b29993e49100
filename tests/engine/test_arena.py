import pytest

from rules_engine.__main__ import main
from rules_engine.ai.arena import Estimate, Pairing


def test_an_interval_uses_students_t():
    assert Estimate.of([1, 2, 3, 4, 5]) == pytest.approx((3, 2.776 * 0.5**0.5), rel=0.01)


def test_rotating_the_seats_cancels_the_deal_between_equal_players():
    for deal in range(5):
        assert Pairing("linear", "linear").play_deal(deal)[:2] == (1.5, 0)


def test_shared_places_raise_the_mean_that_a_player_is_compared_with():
    deals = [Pairing("linear", "linear", "only_when_stuck", 6).play_deal(n) for n in range(10)]
    assert max(deal.points for deal in deals) > 2.5
    assert {deal.edge for deal in deals} == {0}


def test_the_result_does_not_depend_on_the_number_of_processes(capsys):
    def report(jobs):
        assert main(["arena", "normal", "easy", "--games", "30", "--jobs", jobs]) == 0
        return capsys.readouterr().out.splitlines()[:3]

    lines = report("1")
    assert lines[0] == "normal against 3 easy, standard: 32 games, 95% intervals"
    assert lines == report("2")


@pytest.mark.parametrize("arguments", ["expert", "--games 0", "--players 7", "--jobs x"])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(["arena", *arguments.split()])
