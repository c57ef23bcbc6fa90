"""Drops a ball, and finds it again with a ray."""

import cairn

world = cairn.World()  # the best device here
world.add_body(motion="static", colliders=[cairn.Plane()])
ball = world.add_body(position=(0, 4, 0), colliders=[cairn.Sphere(radius=0.5)])

for _ in range(120):
    world.step(1 / 60)
print(f"The ball rests at y = {world.pose(ball).position.y:.2f}")

if hit := cairn.Queries(world).closest(cairn.Ray(origin=(0, 10, 0), direction=(0, -1, 0))):
    print(f"A ray from y = 10 meets it after {hit.distance:.2f} m")
