"""An ensemble's arrays in PyTorch, CuPy and JAX.

The tests of order hold a stream up with a long kernel, so that work which does not wait for it comes first.
Each runs twice, since the first use of a kernel makes the whole GPU wait, and would hide that.
"""

import contextlib

import cairn
import numpy as np
import pytest
from pytest import approx
from rigs import pile, puck_and_slider

WORLDS = 64
DELAY = 600_000_000  # clock cycles: about a third of a second
X = cairn.Coordinate.X


class Pucks:
    """In a step, a puck's speed grows by the force on it."""

    def __init__(self, device):
        world, puck, _, rail = puck_and_slider()
        self.ensemble = cairn.Ensemble(world, WORLDS, device=device, grow=False)
        self.force, self.speed = np.s_[:, puck.index, 0], np.s_[:, puck.index, 7]
        self.effort, self.sled_speed = np.s_[:, rail.index, X, 2], np.s_[:, rail.index, X, 1]
        for field in cairn.Field:
            self.ensemble.array(field)

    def step(self):
        self.ensemble.step(2.0, substeps=64)

    def speeds(self):
        return self.ensemble.body_states.read()[self.speed]

    def begin_again(self):
        self.ensemble.reset(range(WORLDS))
        self.ensemble.wait()


def framework(name):
    return pytest.importorskip(name, reason=f"{name} is not installed")


class Torch:
    def __init__(self):
        self.module = framework("torch")
        if not self.module.cuda.is_available():
            pytest.skip("this PyTorch has no CUDA")

    def new_stream(self):
        return self.module.cuda.Stream()

    def on(self, stream):
        return self.module.cuda.stream(stream)

    def delay(self):
        self.module.cuda._sleep(DELAY)

    def is_busy(self, stream):
        return not stream.query()

    def copy(self, view):
        return view.clone()

    def finish(self):
        self.module.cuda.synchronize()


class CuPy:
    def __init__(self):
        self.module = framework("cupy")
        self.spin = self.module.RawKernel(
            'extern "C" __global__ void spin(long long cycles) {'
            "  const long long start = clock64();"
            "  while (clock64() - start < cycles) {}"
            "}",
            "spin",
        )

    def new_stream(self):
        return self.module.cuda.Stream(non_blocking=True)

    def on(self, stream):
        return stream

    def delay(self):
        self.spin((1,), (1,), (np.int64(DELAY),))

    def is_busy(self, stream):
        return not stream.done

    def copy(self, view):
        return view.copy()

    def finish(self):
        self.module.cuda.Device().synchronize()


@pytest.fixture
def pucks(require_device):
    return Pucks(require_device("cuda"))


@pytest.fixture(params=[Torch, CuPy])
def library(request, pucks):
    return request.param()


@pytest.mark.parametrize("known_as", ["current", "exported", "listed", "followed"])
def test_a_step_waits_for_a_late_write_but_the_host_does_not(pucks, library, known_as):
    ensemble, side = pucks.ensemble, library.new_stream()
    with library.on(side) if known_as == "exported" else contextlib.nullcontext():
        forces = library.module.from_dlpack(ensemble.body_forces)
    if known_as == "listed":
        ensemble.streams.append(side)

    for _ in range(2):
        pucks.begin_again()
        with library.on(side):
            library.delay()
            forces[pucks.force] = 3
        if known_as == "followed":
            ensemble.follow(side)
        with library.on(side) if known_as == "current" else contextlib.nullcontext():
            pucks.step()
        ran_ahead = library.is_busy(side)
        assert pucks.speeds() == approx(3, rel=1e-4)
    assert ran_ahead


def test_a_step_does_miss_a_late_write_on_a_stream_that_it_was_not_told_of(pucks, library):
    """So the test above can fail."""
    forces, missed = library.module.from_dlpack(pucks.ensemble.body_forces), []
    for _ in range(4):
        pucks.begin_again()
        with library.on(library.new_stream()):
            library.delay()
            forces[pucks.force] = 3
        pucks.step()
        missed.append((pucks.speeds() == 0).all())
        library.finish()
    assert any(missed)


@pytest.mark.parametrize("known_as", ["current", "exported", "exported after", "led"])
def test_a_read_waits_for_a_late_step(pucks, library, known_as):
    ensemble, slow, side = pucks.ensemble, library.new_stream(), library.new_stream()
    with library.on(side) if known_as == "exported" else contextlib.nullcontext():
        states = library.module.from_dlpack(ensemble.body_states)

    for force in 2, 3:
        pucks.begin_again()
        ensemble.body_forces.write([force, 0, 0, 0, 0, 0])
        with library.on(slow):
            library.delay()
        ensemble.follow(slow)
        with library.on(side) if known_as == "current" else contextlib.nullcontext():
            pucks.step()
        if known_as == "led":
            ensemble.lead(side)
        with library.on(side):
            if known_as == "exported after":
                states = library.module.from_dlpack(ensemble.body_states)
            seen = library.copy(states[pucks.speed])
        library.finish()
        assert seen.tolist() == approx([force] * WORLDS, rel=1e-4)
        if known_as == "exported after":
            ensemble.streams.clear()


def test_a_reset_waits_for_a_late_mask(pucks, library):
    ensemble, side = pucks.ensemble, library.new_stream()
    mask, steps = (library.module.from_dlpack(array) for array in (ensemble.reset_mask, ensemble.steps))
    for _ in range(2):
        pucks.begin_again()
        with library.on(side):
            pucks.step()
            library.delay()
            mask[::2] = 1
            ensemble.reset_masked()
            seen = library.copy(steps)
        library.finish()
        assert seen.tolist() == [0, 1] * (WORLDS // 2)


def test_a_sensor_is_in_order_with_the_current_stream(library):
    world, (cube,) = pile(1)
    ensemble = cairn.Ensemble(world, WORLDS, device="cuda", grow=False)
    altimeter = cairn.RaySensor(ensemble, [cairn.Ray((0, 0, 0), (0, -1, 0), ignore=cube)], carrier=cube)
    states, distances = map(library.module.from_dlpack, (ensemble.body_states, altimeter.distances))
    library.finish()
    for height in 2, 3:
        with library.on(library.new_stream()):
            library.delay()
            states[:, cube.index, 1] = height
            altimeter.cast()
            seen = library.copy(distances[:, 0])
        library.finish()
        assert seen.tolist() == approx([height] * WORLDS)


def test_a_view_outlives_its_ensemble_and_its_stream(library):
    pucks = Pucks("cuda")
    with library.on(library.new_stream()):
        steps = library.module.from_dlpack(pucks.ensemble.steps)
    pucks.step()
    pucks.ensemble.wait()
    del pucks
    assert steps.tolist() == [1] * WORLDS


@pytest.mark.parametrize("kind", ["cpu", "cuda"])
def test_torch_views_share_the_memory(kind, require_device):
    pucks = Pucks(require_device(kind))
    torch = Torch().module if kind == "cuda" else framework("torch")
    ensemble = pucks.ensemble
    targets, joints = ensemble.drive_targets.torch(), ensemble.joint_states.torch()
    assert (targets.device.type, targets.dtype, ensemble.steps.torch().dtype) == (
        kind,
        torch.float32,
        torch.int32,
    )
    assert targets.data_ptr() == ensemble.drive_targets.torch().data_ptr()
    targets[pucks.effort] = torch.arange(WORLDS, device=kind)
    ensemble.body_forces.write(
        torch.ones(ensemble.body_forces.shape, device=kind) * torch.eye(6, device=kind)[1]
    )
    pucks.step()
    assert joints[pucks.sled_speed].tolist() == approx(np.arange(WORLDS) / 2, rel=1e-3, abs=1e-4)
    assert ensemble.body_states.read()[:, 1, 8] == approx(1, rel=1e-4)


def test_a_write_on_the_device_must_fit(pucks):
    torch, forces = Torch().module, pucks.ensemble.body_forces
    zeros = torch.zeros(forces.shape, device="cuda")
    for bad in zeros[1:], zeros.double(), zeros.int(), zeros.transpose(1, 2).contiguous().transpose(1, 2):
        with pytest.raises(cairn.InvalidArgumentError):
            forces.write(bad)


def test_a_torch_loop_steps_and_resets_with_no_copy_to_the_host(pucks):
    torch, ensemble = Torch().module, pucks.ensemble
    forces, states, mask = (
        ensemble.body_forces.torch(),
        ensemble.body_states.torch(),
        ensemble.reset_mask.torch(),
    )
    resets = torch.zeros_like(mask)

    def loop():
        for _ in range(30):
            forces[pucks.force] = 1
            pucks.step()
            mask.copy_(states[pucks.speed] > 2.5)
            resets.add_(mask)
            ensemble.reset_masked()

    def trace(work):
        kinds = [torch.profiler.ProfilerActivity.CPU, torch.profiler.ProfilerActivity.CUDA]
        with torch.profiler.profile(activities=kinds) as profile:
            work()
            torch.cuda.synchronize()
        return {event.name for event in profile.events()}

    loop()
    names = trace(loop)
    assert [name for name in names if "DtoH" in name] == []
    assert "cudaStreamSynchronize" not in names
    assert resets.tolist() == [20] * WORLDS
    # The profiler does see Cairn's own copies.
    assert any("DtoH" in name for name in trace(ensemble.body_states.read))


@pytest.fixture(params=["cpu", "cuda"])
def jax_pucks(request, require_device):
    pucks, jax = Pucks(require_device(request.param)), framework("jax")
    if request.param == "cuda" and jax.default_backend() != "gpu":
        pytest.skip("this JAX has no CUDA")
    with jax.default_device(jax.devices(request.param)[0]):
        yield jax, pucks


def late_forces(jax, pucks):
    """A function of the force, whose result takes a GPU a good while."""
    jnp, shape = jax.numpy, pucks.ensemble.body_forces.shape
    matrix = jnp.eye(8192 if pucks.ensemble.device.kind == "cuda" else 8)

    @jax.jit
    def compute(force, matrix):
        for _ in range(12):
            matrix = jnp.matmul(matrix, matrix, precision="highest")
        return jnp.zeros(shape).at[pucks.force].set(force * matrix[0, 0] * matrix.max())

    return lambda force: compute(force, matrix)


def test_jax_inputs_are_waited_for_and_its_readings_never_change(jax_pucks):
    jax, pucks = jax_pucks
    ensemble, forces, readings = pucks.ensemble, late_forces(jax, pucks), []
    for force in 1.0, 2.0, 4.0:
        ensemble.body_forces.write(forces(force))
        pucks.step()
        readings.append(ensemble.body_states.jax())
    ensemble.reset_mask.write((jax.numpy.arange(WORLDS) % 2).astype("int32"))
    ensemble.reset_masked()
    assert ensemble.steps.jax().tolist() == [3, 0] * (WORLDS // 2)
    assert readings[0].devices() == {jax.devices(ensemble.device.kind.value)[0]}
    for reading, speed in zip(readings, [1, 3, 7], strict=True):
        assert np.asarray(reading[pucks.speed]) == approx(speed, rel=1e-4)


def test_jax_can_view_the_memory(jax_pucks):
    jax, pucks = jax_pucks
    pucks.ensemble.body_forces.write(late_forces(jax, pucks)(3.0))
    pucks.step()
    view = jax.dlpack.from_dlpack(pucks.ensemble.body_states)
    assert np.asarray(view[pucks.speed]) == approx(3, rel=1e-4)


@pytest.mark.parametrize("jax_pucks", ["cuda"], indirect=True)
def test_the_host_does_not_wait_for_jax(jax_pucks):
    jax, pucks = jax_pucks
    forces = late_forces(jax, pucks)
    for _ in range(2):
        late = forces(1.0)
        pucks.ensemble.body_forces.write(late)
        pucks.step()
        reading = pucks.ensemble.body_states.jax()
        ran_ahead = not late.is_ready()
        reading.block_until_ready()
    assert ran_ahead
