import re
from pathlib import Path

import cairn
import pytest
from rigs import python

EXAMPLES = Path(__file__).parents[2] / "examples/python"


def output_of(name):
    return python("import runpy, sys; runpy.run_path(sys.argv[1], run_name='__main__')", EXAMPLES / name)


def test_falling_ball():
    assert re.findall(r"\d\.\d\d", output_of("falling_ball.py")) == ["0.50", "9.00"]


def test_dominoes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert output_of("dominoes.py").startswith("20 of 20 fell")
    assert len(cairn.load_gltf("dominoes.glb").animations) == 1


def test_balance_learns():
    pytest.importorskip("gymnasium", reason="Gymnasium is not installed")
    scores = [int(score) for score in re.findall(r"for (\d+) steps", output_of("balance.py"))]
    assert scores[0] < 30 and scores[-1] >= 490


def test_torch_loop():
    pytest.importorskip("torch", reason="torch is not installed")
    weak, strong = map(float, re.findall(r"falls (\S+) times", output_of("torch_loop.py")))
    assert weak > 2 and strong < 0.1
