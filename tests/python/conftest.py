import os

import cairn
import pytest

# Or JAX takes most of the GPU's memory for itself.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
# Streams that share a queue of the GPU's take turns, which would hide a lack of order between them.
os.environ.setdefault("CUDA_DEVICE_MAX_CONNECTIONS", "32")


@pytest.fixture(scope="session")
def require_device():
    """Skips a test whose device is absent, or fails it if CAIRN_TEST_REQUIRE names that device."""
    found = {info.kind: info for info in cairn.devices()}

    def require(kind):
        if not found[kind].available:
            give_up = pytest.fail if os.environ.get("CAIRN_TEST_REQUIRE") == kind else pytest.skip
            give_up(f"no {kind}: {found[kind].description}")
        return kind

    return require


@pytest.fixture(params=["cpu", "cuda", "webgpu"])
def device(request, require_device):
    return require_device(request.param)


@pytest.fixture
def world():
    return cairn.World(device="cpu")
