import re
from pathlib import Path

import cairn
import pytest
from rigs import python, sled_scene

EXAMPLES = Path(__file__).parents[2] / "examples/python"


def output_of(name, *arguments):
    program = "import runpy, sys; del sys.argv[0]; runpy.run_path(sys.argv[0], run_name='__main__')"
    return python(program, EXAMPLES / name, *arguments)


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


def test_robots(tmp_path):
    cairn.save_gltf(sled_scene(), tmp_path / "sled.glb")
    spread = re.findall(r"main: the copies differ by (\S+)", output_of("robots.py", tmp_path / "sled.glb"))
    # White noise of variance q in the acceleration spreads the position by √(q h t³ / 3).
    assert float(spread[0]) == pytest.approx((101 / 12 * 0.005 * 0.5**3 / 3) ** 0.5, rel=0.1)


def test_torch_loop():
    pytest.importorskip("torch", reason="torch is not installed")
    weak, strong = map(float, re.findall(r"falls (\S+) times", output_of("torch_loop.py")))
    assert weak > 2 and strong < 0.1
