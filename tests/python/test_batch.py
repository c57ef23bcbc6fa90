import gc
import pickle

import cairn
import pytest
from rigs import DT, pile, run


@pytest.fixture
def batch():
    batch = cairn.Batch(device="cpu", budget=cairn.Budget(worlds=3))
    batch.add_template("pile", pile(4)[0])
    return batch


def test_leased_worlds_step_as_lone_ones(device):
    world, _ = pile(4, device)
    batch = cairn.Batch(device=device)
    batch.add_template("pile", world.snapshot())
    near, far, idle = (
        batch.acquire("pile"),
        batch.acquire("pile", origin=(1e12, 0, 0.5)),
        batch.acquire("pile"),
    )
    batch.set_active(idle, False)
    assert batch.step(DT, steps=5) == []
    groups = batch.plan(worlds=1)
    assert [(group.leases, group.bodies) for group in groups] == [([near], 5), ([far], 5)]
    batch.submit(groups[0].leases, DT, steps=5)
    assert batch.wait() == []
    run(world, 10)
    assert batch.world(near).hash() == world.hash()
    assert [batch.world(lease).stats().steps for lease in batch.leases()] == [10, 5, 0]
    assert batch.world(far).origin == (1e12, 0, 0.5) and not batch.is_active(idle)


def test_a_released_lease_and_all_that_came_from_it_are_stale(batch):
    lease = batch.acquire("pile")
    world = batch.world(lease)
    queries = cairn.Queries(world)
    assert pickle.loads(pickle.dumps(lease)) in batch
    batch.release(lease)
    assert batch.acquire("pile").index == lease.index and batch.stats().reused == 1
    for call in world.hash, lambda: batch.reset(lease), lambda: queries.any(cairn.PointQuery((0, 0, 0))):
        with pytest.raises(cairn.StaleHandleError):
            call()
    assert "stale" in repr(world)


def test_a_world_streams_out_and_in(batch):
    lease = batch.acquire("pile")
    batch.step(DT, steps=20)
    batch.add_template("later", batch.world(lease))
    snapshot = batch.stream_out(lease)
    assert lease not in batch and batch.templates() == ["later", "pile"]
    for returned in batch.stream_in("pile", snapshot), batch.acquire("later"):
        assert batch.world(returned).hash() == snapshot.hash()


def test_the_budget_binds(batch):
    leases = [batch.acquire("pile") for _ in range(3)]
    with pytest.raises(cairn.OutOfMemoryError):
        batch.acquire("pile")
    for lease in leases:
        batch.release(lease)
    batch.budget = cairn.Budget(worlds=2)
    assert batch.stats().spare_slots == batch.budget.worlds == 2
    batch.trim()
    batch.remove_template("pile")
    assert batch.stats().resident_bytes == 0


def test_a_failed_step_is_reported(batch):
    crowd = cairn.World(device="cpu")
    crowd.add_bodies(
        [cairn.BodyDesc(position=(0.01 * i, 0, 0), colliders=[cairn.Sphere()]) for i in range(90)]
    )
    batch.add_template("crowd", crowd, cairn.MemoryOptions(pairs=4, contacts=4, grow=False))
    lease = batch.acquire("crowd")
    assert [(failure.lease, failure.code) for failure in batch.step(DT)] == [
        (lease, cairn.ErrorCode.OUT_OF_MEMORY)
    ]


def test_a_leased_world_keeps_its_batch_alive():
    batch = cairn.Batch(device="cpu")
    batch.add_template("pile", pile(1)[0])
    queries = cairn.Queries(batch.world(batch.acquire("pile")))
    del batch
    gc.collect()
    assert queries.any(cairn.PointQuery((0, 0, 0)))
