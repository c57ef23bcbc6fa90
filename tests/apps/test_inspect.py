import json

from harness import CommandTest, ball, ground, slides, trigger


class Inspect(CommandTest):
    def found(self, *arguments):
        done = self.cairn("inspect", *arguments, "--json")
        self.assertEqual(done.stderr, "")
        return json.loads(done.stdout)

    def test_it_counts_what_a_file_holds(self):
        lift = ball("lift", isKinematic=True)
        nodes = ground(), ball("ball", mass=3), lift, trigger("gate", 1)
        scene = self.write_scene(*nodes, **slides(2, rise=(0, 1, 0)))
        found = self.found(scene)
        self.assertEqual(found["nodes_with"], {"motion": 2, "collider": 3, "trigger": 1, "joint": 0})
        self.assertEqual(found["colliders"], {"plane": 1, "sphere": 2})
        self.assertEqual(found["triggers"], {"sphere": 1})
        self.assertEqual(found["animations"], [{"name": "rise", "seconds": 1, "tracks": 1, "plays": True}])
        self.assertEqual([body["mass"] for body in found["bodies"] if body["name"] == "ball"], [3])
        self.assertEqual(found["unsupported"] + found["approximated"], [])
        self.assertRegex(self.cairn("inspect", scene).stdout, r'node 1 "ball": 3 kg, 1 collider\n')

    def test_it_says_what_is_not_simulated_exactly(self):
        scene = self.write_scene({**ball("egg"), "scale": (1, 2, 1)}, extensionsUsed=["OMI_vehicle_body"])
        found = self.found(scene)
        self.assertIn("egg", json.dumps(found["approximated"]))
        self.assertIn("OMI_vehicle_body", json.dumps(found["unsupported"]))
        self.assertRegex(self.cairn("inspect", scene).stdout, r"\napproximated .*egg")

    def test_a_built_in_scene(self):
        self.assertEqual(self.found("cradle")["joints"], self.report("cradle", "--steps", 0)["joints"])

    def test_a_name_cannot_steer_the_terminal(self):
        name = "a\x1b[2J\nb"
        scene = self.write_scene(ball(name))
        self.assertEqual(self.found(scene)["bodies"][0]["name"], name)
        self.assertNotRegex(self.cairn("inspect", scene).stdout, '\x1b|\nb"')

    def test_a_broken_file_gets_its_pointer(self):
        self.assert_refused(1, "/nodes/0/children/0", "inspect", self.write_scene({"children": [7]}))
