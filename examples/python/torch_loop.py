"""Steps and resets thousands of cart-poles from PyTorch. On CUDA, nothing in the loop comes to the host."""

import cairn
import torch
from cairn.cart_pole import CartPole

model = CartPole.build()
ensemble = cairn.Ensemble(
    model.world, 4096, device="cuda" if torch.cuda.is_available() else "cpu", grow=False
)

# These are views: made once, they follow the simulation and feed it.
angle, spin, _ = ensemble.joint_states.torch()[:, model.hinge.index, cairn.Coordinate.AROUND_X].unbind(1)
push = ensemble.drive_targets.torch()[:, model.rail.index, cairn.Coordinate.X, 2]
fallen = ensemble.reset_mask.torch()

gain = torch.linspace(0, 40, len(ensemble), device=push.device)
falls = torch.zeros_like(fallen)
for _ in range(500):
    push.copy_(gain * (angle + 0.2 * spin) + torch.randn_like(push))
    ensemble.step(0.02)
    fallen.copy_(angle.abs() > 0.2)
    falls += fallen
    ensemble.reset_masked()

# Gravity wins against a gain of less than the weight of cart and pole, 10.8 N/rad.
for label, chosen in ("under 10", gain < 10), ("over 20", gain > 20):
    print(f"With a gain {label}, a pole falls {falls[chosen].float().mean():.1f} times")
