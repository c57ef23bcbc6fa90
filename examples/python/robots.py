"""Runs a thousand copies of a robot under random controls: `python robots.py humanoid.xml`."""

import sys
import time

import cairn
import numpy as np

WORLDS, STEPS, DT = 1000, 100, 0.005


def main(path: str) -> None:
    scene = cairn.load(path, device="cpu")
    actuators = cairn.Actuators(scene)
    ensemble = cairn.Ensemble(scene.world, WORLDS)
    targets, random = ensemble.dof_targets.read(), np.random.default_rng(0)

    start = time.perf_counter()
    for _ in range(STEPS):
        actuators.apply(random.uniform(-1, 1, (WORLDS, len(actuators))), targets)
        ensemble.dof_targets.write(targets)
        ensemble.step(DT)
    positions = ensemble.dof_states.read()[:, actuators.rows, 0]

    print(f"{WORLDS * STEPS / (time.perf_counter() - start):,.0f} steps a second on {ensemble.device.kind}")
    for name, spread in zip(actuators.names, positions.std(axis=0), strict=True):
        print(f"{name}: the copies differ by {spread:.4f}")


if __name__ == "__main__":
    main(sys.argv[1])
