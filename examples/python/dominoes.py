"""Builds a row of dominoes as a scene, topples it, and writes the motion as a .glb for any glTF viewer."""

import cairn

desc = cairn.SceneDesc()
cube = desc.meshes.append(cairn.SceneMesh(primitives=[cairn.tessellate(cairn.Box())]))
size = (0.1, 1, 0.5)

desc.add_node(name="floor", mesh=cube, transform=cairn.Transform((5, -0.1, 0), scale=(16, 0.2, 4)))
dominoes = [
    desc.add_node(name="domino", mesh=cube, transform=cairn.Transform((0.55 * i, 0.5, 0), scale=size))
    for i in range(20)
]
desc.infer_bodies()
desc.edit_node("domino[0]", body=cairn.NodeBody(linear_velocity=(1, 0, 0), angular_velocity=(0, 0, -2)))

scene = cairn.Scene(desc, device="cpu")
path = "dominoes.glb"
cairn.save_gltf(cairn.bake(scene, steps=480), path)

fallen = sum(scene.transform(node).translation.y < 0.3 for node in dominoes)
print(f"{fallen} of {len(dominoes)} fell. See them in {path}")
