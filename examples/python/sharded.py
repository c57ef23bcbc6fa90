"""Spreads an ensemble over two Ray actors, kills one, and compares the result with one process's."""

import cairn
import numpy as np
import ray
from cairn.distributed import ShardedEnsemble


def main() -> None:
    world = cairn.World(device="cpu")
    world.add_body(motion="static", colliders=[cairn.Plane()])
    die = world.add_body(position=(0, 2, 0), colliders=[cairn.Box()])

    local = cairn.Ensemble(world, 100, device="cpu")
    throws = local.body_states.read()
    throws[:, die.index, 7:] = np.random.default_rng(0).normal(scale=3, size=(100, 6))
    local.body_states.write(throws)
    for _ in range(120):
        local.step(1 / 60)

    with ShardedEnsemble(world, 100, shards=2, snapshot_every=50) as sharded:
        sharded.array("body_states").write(throws)
        sharded.step(1 / 60, steps=60)
        ray.kill(sharded.actors[0])
        sharded.step(1 / 60, steps=60)
        same = sharded.hashes() == local.hashes()
        print(f"After {sharded.restarts} restart, the bits are those of one process: {same}")


if __name__ == "__main__":
    ray.init(include_dashboard=False)  # Or the address of a cluster.
    main()
