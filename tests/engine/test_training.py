import numpy as np
import pytest

from rules_engine.__main__ import main
from rules_engine.ai.styles import WEIGHT_NAMES
from rules_engine.ai.weights import Weights, shipped


@pytest.mark.thorough
def test_the_shipped_weights_have_the_shape_that_training_writes(tmp_path):
    assert main(["train", str(tmp_path / "weights.npz"), "--percent", "1"]) == 0
    fresh = Weights.load(tmp_path / "weights.npz")
    assert tuple(fresh.standard) == tuple(shipped().standard) == WEIGHT_NAMES
    assert fresh.network.shape == shipped().network.shape
    assert np.isfinite(fresh.network).all()


def test_a_file_that_cannot_be_written_is_refused_before_training(tmp_path, capsys):
    assert main(["train", str(tmp_path / "missing" / "weights.npz")]) == 1
    assert "No such file" in capsys.readouterr().err
