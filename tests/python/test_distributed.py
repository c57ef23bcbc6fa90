"""Runs cluster.py in a network namespace that has only loopback, since Ray probes outside addresses."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# With process ids of its own too, so that nothing of Ray's outlives the test.
UNSHARE = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]


def test_on_an_isolated_ray_cluster():
    if not importlib.util.find_spec("ray"):
        pytest.skip("Ray is not installed")
    if not shutil.which("unshare") or subprocess.run([*UNSHARE, "true"], capture_output=True).returncode != 0:
        pytest.skip("no network namespace can be made here, and Ray is not started outside one")
    suite = Path(__file__).with_name("cluster.py")
    done = subprocess.run(
        [*UNSHARE, sys.executable, "-B", "-m", "pytest", "--tb=short", suite],
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stdout + done.stderr
