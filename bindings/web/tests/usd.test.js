/** USD stages as objects of three.js. The expected values are worked out from the stages alone. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { clone } from "cairn-physics/three";
import { loadUsd } from "cairn-physics/three/usd";
import { AnimationMixer, Quaternion, Vector3 } from "three";
import { zipSync } from "three/addons/libs/fflate.module.js";

import { fails, near } from "./support/expect.js";
import { cairn, massOf, placeOf, simulate, textOf } from "./support/stages.js";

const degree = Math.PI / 180;
const solid = 'apiSchemas = ["PhysicsCollisionAPI"]';
const loose = 'apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI", "PhysicsMassAPI"]';
const moving = 'apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsMassAPI"]';
const at = (...place) =>
    `double3 xformOp:translate = (${place}); uniform token[] xformOpOrder = ["xformOp:translate"]`;
const bytesOf = (prims, metadata = "metersPerUnit = 1") =>
    new TextEncoder().encode(`#usda 1.0\n(${metadata})\n${prims}`);
const load = (prims, metadata, options) => loadUsd(cairn, bytesOf(prims, metadata), options);

async function folderWith(t, files) {
    const folder = await mkdtemp(join(tmpdir(), "cairn-"));
    t.after(() => rm(folder, { recursive: true }));
    await mkdir(join(folder, "stage/parts"), { recursive: true });
    for (const [name, bytes] of Object.entries(files)) await writeFile(join(folder, "stage", name), bytes);
    return join(folder, "stage");
}

test("centimetres, grams, degrees and Z up become metres, kilograms, radians and Y up", async () => {
    const usd = await load(
        `def Cube "Box" (${loose}) {
            ${at(100, 200, 300)}
            double size = 50
            float physics:density = 2
            point3f physics:centerOfMass = (10, 0, 0)
            float3 physics:diagonalInertia = (2e7, 3e7, 4e7)
            vector3f physics:velocity = (0, 100, 0)
            vector3f physics:angularVelocity = (0, 0, 180)
        }
        def PhysicsScene "Scene" { float physics:gravityMagnitude = 500 }`,
        'kilogramsPerUnit = 0.001; upAxis = "Z"',
    );
    const [box] = usd.bodies;
    near(placeOf(usd, "Box"), [1, 3, -2], 1e-6);
    near(usd.gravity, [0, -5, 0], 1e-6);
    near([...box.getVelocity().linear, ...box.getVelocity().angular], [0, 0, -1, 0, Math.PI, 0], 1e-5);
    const { mass, centerOfMass: center, inertia } = (await simulate(usd, 0)).world.massProperties(box.handle);
    near([mass, ...center, ...inertia], [250, 0.1, 0, 0, 2, 3, 4], 1e-4);
    assert.deepEqual(usd.notices, []);
});

test("a mesh gets the distance field that it asks for, if it is closed", async () => {
    const tetrahedron = (name, faces) => `def Mesh "${name}" (
            apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI", "PhysicsMeshCollisionAPI"]
        ) {
            point3f[] points = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
            int[] faceVertexCounts = [${Array(faces).fill(3)}]
            int[] faceVertexIndices = [${[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3].slice(0, 3 * faces)}]
            uniform token physics:approximation = "sdf"
            int physxSDFMeshCollision:sdfResolution = 24
        }`;
    const { bodies, notices } = await load(`${tetrahedron("Closed", 4)}\n${tetrahedron("Open", 3)}`);
    assert.deepEqual(
        bodies.map((body) => body.getColliders()[0].options.sdfResolution),
        [24, undefined],
    );
    assert.deepEqual(
        notices.map(({ subject }) => subject),
        ["/Open"],
    );
});

test("masses follow USD's order of precedence", async () => {
    const part = (name, more) =>
        `def Cube "${name}" (apiSchemas = ["PhysicsCollisionAPI", "PhysicsMassAPI"]) { double size = 1; ${more} }`;
    const usd = await load(`
        def Material "Lead" (apiSchemas = ["PhysicsMaterialAPI"]) { float physics:density = 11 }
        def Xform "Water" (${moving}) { ${part("a", "")} }
        def Xform "Bound" (${moving}) { rel material:binding = <../Lead>; ${part("a", "")} }
        def Xform "Dense" (${moving}) {
            rel material:binding:physics = </Lead>
            float physics:density = 5
            ${part("a", "")} ${part("b", "float physics:density = 20")} ${part("c", "float physics:mass = 100; float physics:density = 9")}
        }
        def Xform "Given" (${moving}) { float physics:mass = 7; ${part("a", "float physics:mass = 100")} }
        def Xform "Empty" (${moving}) { float physics:mass = 0 }
        def Cube "Unapplied" (apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI"]) { float physics:mass = 3 }`);
    const physics = await simulate(usd, 0);
    near(
        usd.bodies.map((body) => massOf(physics, body)),
        [1000, 11, 125, 7, 1, 8000],
        1e-3,
    );
});

test("each shape has its default size and axis", async () => {
    const corners = "point3f[] points = [(0, 0, 0), (2, 0, 0), (2, 0, 2), (1, 0, 0.5), (0, 0, 2)]";
    const volumes = {
        Sphere: (4 / 3) * Math.PI,
        Cube: 8,
        Cylinder: 2 * Math.PI,
        Cylinder_1: 2 * Math.PI,
        Cone: (2 / 3) * Math.PI,
        Capsule: (5 / 12) * Math.PI,
        Capsule_1: (5 / 12) * Math.PI,
    };
    const shapes = Object.keys(volumes).map(
        (type, i) => `def ${type} "${type}" (${loose}) { ${at(5 * i, 10, 0)} }`,
    );
    const usd = await load(`${shapes.join("\n")}
        def Mesh "Notched" (${solid}) { ${corners}; int[] faceVertexCounts = [5]; int[] faceVertexIndices = [2, 3, 4, 0, 1] }
        def Plane "Floor" (${solid}) { uniform token axis = "Y"; ${at(0, -1, 0)} }`);
    const physics = await simulate(usd, 0);
    near(
        usd.bodies.slice(0, 7).map((body) => massOf(physics, body) / 1000),
        Object.values(volumes),
        1e-4,
    );
    near(physics.world.massProperties(usd.bodies[4].handle).centerOfMass, [0, 0, -0.5], 1e-5);
    const below = (x, z) => physics.raycastSync([x, 1, z], [0, -1, 0]).body.name;
    assert.deepEqual([below(1, 0.25), below(1, 1), below(500, 0)], ["Notched", "Floor", "Floor"]);
});

test("only the listed operations apply, the last first", async () => {
    const usd = await load(`def Xform "Above" {
        ${at(0, 0, 100)}
        def Xform "Hinged" {
            double3 xformOp:translate:pivot = (1, 0, 0); float xformOp:rotateZ:door = 90; float3 xformOp:scale = (9, 9, 9)
            uniform token[] xformOpOrder = ["xformOp:translate:pivot", "xformOp:rotateZ:door", "!invert!xformOp:translate:pivot"]
        }
        def Xform "Apart" {
            matrix4d xformOp:transform = ((0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 1, 0), (4, 5, 6, 1))
            quatd xformOp:orient = (0.70710678, 0.70710678, 0, 0)
            float3 xformOp:rotateXYZ = (90, 0, 90)
            uniform token[] xformOpOrder = ["!resetXformStack!", "xformOp:transform", "xformOp:orient", "xformOp:rotateXYZ"]
            def Sphere "Tip" (${solid}) { ${at(1, 2, 3)} }
        }
    }`);
    near(placeOf(usd, "Hinged"), [1, -1, 100], 1e-6);
    near(placeOf(usd, "Tip"), [6, 8, 7], 1e-5);
});

test("joints have their kinds, limits and drives", async () => {
    const ends = "rel physics:body0 = </Post/Cap>; rel physics:body1 = <../Arm>";
    const usd = await load(
        `def Cube "Post" (${solid}) { float3 xformOp:scale = (2, 4, 2); uniform token[] xformOpOrder = ["xformOp:scale"]
            def Xform "Cap" { ${at(0, 10, 0)} } }
        def Sphere "Arm" (${loose}) {}
        def PhysicsRevoluteJoint "Hinge" (apiSchemas = ["PhysicsDriveAPI:angular"]) {
            ${ends}; point3f physics:localPos0 = (5, 5, 0); quatf physics:localRot0 = (0.92387953, 0, 0, 0.38268343)
            uniform token physics:axis = "Z"; float physics:lowerLimit = -30; float physics:breakTorque = 1e6
            float drive:angular:physics:stiffness = 1e4; float drive:angular:physics:targetPosition = 45
        }
        def PhysicsPrismaticJoint "Slider" { ${ends}; float physics:lowerLimit = 1; float physics:upperLimit = -1
            float drive:linear:physics:stiffness = 5 }
        def PhysicsSphericalJoint "Ball" { ${ends}; float physics:coneAngle0Limit = 20; float physics:coneAngle1Limit = 20 }
        def PhysicsDistanceJoint "Rope" { ${ends}; float physics:maxDistance = 150; bool physics:jointEnabled = false }
        def PhysicsJoint "General" (apiSchemas = ["PhysicsLimitAPI:transY", "PhysicsLimitAPI:rotX"]) {
            ${ends}; float limit:transY:physics:low = 1; float limit:transY:physics:high = -1
            float limit:rotX:physics:low = -inf; float limit:rotX:physics:high = 90; float limit:rotZ:physics:high = 1
        }`,
        "",
    );
    const [hinge, slider, ball, rope, general] = usd.joints;
    assert.deepEqual(
        usd.joints.map(({ type, name, body0 }) => `${type} ${name} ${body0.name}`),
        [
            "RevoluteJoint Hinge Post",
            "PrismaticJoint Slider Post",
            "SphericalJoint Ball Post",
            "DistanceJoint Rope Post",
            "GenericJoint General Post",
        ],
    );
    const frame = hinge.getFrame(0);
    near(new Vector3().setFromMatrixPosition(frame), [0.1, 0.6, 0], 1e-6);
    near(new Vector3().setFromMatrixColumn(frame, 0), [Math.SQRT1_2, Math.SQRT1_2, 0], 1e-6);
    assert.deepEqual([hinge.options.axis, ...hinge.options.limits], ["Z", -30 * degree, Infinity]);
    const drive = hinge.getDrive();
    near(
        [hinge.options.breakTorque, drive.options.stiffness, drive.getTarget().position],
        [100, 1 / degree, 45 * degree],
        1e-6,
    );
    assert.deepEqual(
        [slider.options.limits, slider.getDrive(), ball.options.cone],
        [[0, 0], undefined, 20 * degree],
    );
    assert.deepEqual([rope.options.limits, rope.enabled], [[0, 1.5], false]);
    const { linear, angular } = general.options.engineType;
    assert.deepEqual(
        [...linear, ...angular].map(({ limit }) => limit.high),
        [Infinity, 0, Infinity, Math.PI / 2, Infinity, Infinity],
    );
});

test("parts and prims above a body give it mass, whether they collide or not", async () => {
    const cube = (name, more = "") => `def Cube "${name}" (${solid}) { double size = 1; ${more} }`;
    const weighing = (field, value) =>
        `(apiSchemas = ["PhysicsMassAPI"]) { float physics:${field} = ${value}`;
    const usd = await load(`
        def Xform "Above" ${weighing("density", 5)}; def Xform "Light" (${moving}) { ${cube("a")} } }
        def Xform "Parted" (${moving}) { def Xform "Both" ${weighing("mass", 7)}; ${cube("a")} ${cube("b")} } ${cube("c")} }
        def Xform "Ghost" (${moving}) { ${cube("a", "bool physics:collisionEnabled = 0")} }
        def Xform "Endless" (${moving}) { float physics:mass = inf; ${cube("a")} }
        def Xform "Point" (${moving}) { float physics:mass = 500 }`);
    const physics = await simulate(usd, 0);
    near(
        usd.bodies.map((body) => massOf(physics, body)),
        [5, 1007, 1000, 1000, 500],
        1e-3,
    );
    near(physics.world.massProperties(usd.bodies[4].handle).inertia, [2, 2, 2], 1e-4);
});

test("triggers and disabled colliders stop nothing", async () => {
    const usd = await load(`
        def Cube "Gate" (apiSchemas = ["PhysicsCollisionAPI", "PhysxTriggerAPI"]) { ${at(0, -3, 0)} }
        def Cube "Post" (${solid}) { ${at(9, -3, 0)} }
        def Cube "Box" (${loose}) {}
        def Cube "Ghost" (${loose}) { ${at(9, 0, 0)}; bool physics:collisionEnabled = 0 }`);
    await simulate(usd, 1);
    near([placeOf(usd, "Box").y, placeOf(usd, "Ghost").y], [-4.905, -4.905], 0.05);
});

/** Its drive raises it by 30°, and its joint to the world is left at the origin, as Isaac Sim leaves it. */
const arm = (transform, stiffness = 1e4) => `def Xform "Robot" (apiSchemas = ["PhysicsArticulationRootAPI"]) {
    ${transform}
    def Sphere "Base" (${loose}) { double radius = 0.1 }
    def Sphere "Hand" (${loose}) { double radius = 0.1; ${at(1, 0, 0)} }
    def PhysicsFixedJoint "Root" { rel physics:body1 = <../Base> }
    def PhysicsRevoluteJoint "Elbow" (apiSchemas = ["PhysicsDriveAPI:angular"]) {
        rel physics:body0 = <../Base>; rel physics:body1 = <../Hand>
        uniform token physics:axis = "Z"; point3f physics:localPos1 = (-1, 0, 0)
        float drive:angular:physics:stiffness = ${stiffness}; float drive:angular:physics:damping = ${stiffness / 20}
        float drive:angular:physics:targetPosition = 30
    } }`;

test("a fixed base stays where its Xform puts it, and a drive may be as stiff as it likes", async () => {
    const usd = await load(arm(at(3, 4, 5), 1e15));
    await simulate(usd, 1);
    near(placeOf(usd, "Hand"), [3 + Math.cos(30 * degree), 4.5, 5], 2e-3);
    assert.match(textOf(usd), /^\/Robot\/Root: .*holds the base/);
});

test("a mirrored arm turns as the mirror image", async () => {
    for (const scale of [
        [-1, 1, 1],
        [1, -1, 1],
        [1, 1, -1],
        [-1, -1, 1],
    ]) {
        const usd = await load(
            arm(`float3 xformOp:scale = (${scale}); uniform token[] xformOpOrder = ["xformOp:scale"]`),
        );
        await simulate(usd, 1);
        near(placeOf(usd, "Hand"), [scale[0] * Math.cos(30 * degree), scale[1] * 0.5, 0], 2e-3);
    }
});

test("a dynamic body starts from its time samples, and does not play them", async () => {
    const usd = await load(
        `def Cube "Box" (${loose}) { ${at(9, 9, 9)}
            double3 xformOp:translate.timeSamples = { 0: (0, 0, 0), 20: (2, 0, 0) }
            float physics:mass = 1; float physics:mass.timeSamples = { 0: 2, 10: 3 } }`,
        "metersPerUnit = 1; startTimeCode = 10",
    );
    near([...placeOf(usd, "Box"), usd.bodies[0].options.mass], [1, 0, 0, 3], 1e-6);
    assert.deepEqual(usd.animations, []);
});

test("what lies below an instance cannot be overridden", async () => {
    const usd = await load(`class "Model" { def Cube "Box" (${loose}) { float physics:mass = 2 } }
        ${[true, false].map((flag) => `def "Is_${flag}" (instanceable = ${flag}; references = </Model>) { over "Box" { float physics:mass = 3 } }`).join("\n")}`);
    assert.deepEqual(
        usd.bodies.map(({ options }) => options.mass),
        [2, 3],
    );
});

test("groups and pairs keep apart just what they name", async () => {
    const names = ["A", "B", "C", "D", "E"];
    const group = (name, members, more) =>
        `def PhysicsCollisionGroup "${name}" { prepend rel collection:colliders:includes = [${members}]; ${more} }`;
    const usd = await load(`def Scope "All" {
        ${names.map((name) => `def Xform "${name}" (${moving}) { def Cube "c" (${solid}) {} }`).join("\n")} }
        def Cube "F" (apiSchemas = ["PhysicsCollisionAPI", "PhysicsFilteredPairsAPI"]) { rel physics:filteredPairs = </All/E> }
        ${group("First", "</All>", 'rel collection:colliders:excludes = [</All/B>, </All/C>, </All/D>, </All/E>]; string physics:mergeGroup = "x"')}
        ${group("Second", "</All/B>", 'rel physics:filteredGroups = </Second>; string physics:mergeGroup = "x"')}
        ${group("Only", "</All/C/c>", "rel physics:filteredGroups = </First>; bool physics:invertFilteredGroups = true")}`);
    const filters = usd.bodies.map((body) => body.getColliders()[0].getCollisionGroups());
    const meet = (a, b) => (a.membership & b.mask) !== 0n && (b.membership & a.mask) !== 0n;
    const apart = usd.bodies.flatMap((a, i) =>
        usd.bodies.filter((_, k) => k > i && !meet(filters[i], filters[k])).map((b) => a.name + b.name),
    );
    assert.deepEqual(apart, ["AB", "CD", "CE", "CF", "EF"]);
});

const composed = {
    "root.usda": bytesOf(
        `class "Heavy" { float physics:mass = 9 }
        over "Unused" { def Cube "Ghost" (${loose}) {} }
        def Xform "Yard" {
            def "Small" (references = @parts/cart.usda@) { over "Wheel" (delete apiSchemas = ["PhysicsMassAPI"]) {} }
            def "Large" (payload = @./parts/cart.usda@</Cart> (offset = 1); variants = { string size = "large" }) {}
            def "Copy" (instanceable = true; references = </Yard/Small/Wheel>; inherits = </Heavy>; prepend apiSchemas = ["PhysicsMassAPI"]) {}
            over "Off" (active = false) {}
        }`,
        "metersPerUnit = 1; subLayers = [@parts/under.usda@]",
    ),
    "parts/under.usda": bytesOf(
        `def "Yard" { def Cube "Off" (${loose}) {} def Cube "Crate" (${loose}) { float physics:mass = 5 } }`,
        "metersPerUnit = 7",
    ),
    "parts/cart.usda": bytesOf(
        `def Xform "Cart" (variants = { string size = "small" }; prepend variantSets = "size") {
            def Cube "Wheel" (${loose}) { double size = 0.1 }
            def PhysicsFixedJoint "Axle" { rel physics:body1 = </Cart/Wheel> }
            variantSet "size" = {
                "small" { over "Wheel" { float physics:mass = 2 } }
                "large" (doc = "For more") { over "Wheel" { float physics:mass = 3; double size = 5 } }
            }
        }`,
        'defaultPrim = "Cart"',
    ),
};

async function assertComposed(usd, large = 3) {
    const physics = await simulate(usd, 0);
    const masses = Object.fromEntries(
        usd.bodies.map((body) => [body.userData.usdPath, Math.round(massOf(physics, body))]),
    );
    assert.deepEqual(masses, {
        "/Yard/Crate": 5,
        "/Yard/Small/Wheel": 1,
        "/Yard/Large/Wheel": large,
        "/Yard/Copy": 9,
    });
    assert.deepEqual(
        usd.joints.map(({ body1 }) => body1.userData.usdPath),
        ["/Yard/Small/Wheel", "/Yard/Large/Wheel"],
    );
    assert.deepEqual(usd.notices, []);
}

test("sublayers, references, payloads, inherits and variants compose, from folders, packages and picked files", async (t) => {
    const root = join(await folderWith(t, composed), "root.usda");
    await assertComposed(await loadUsd(cairn, root));
    await assertComposed(await loadUsd(cairn, zipSync(composed, { level: 0 })));
    const files = Object.entries(composed).map(([path, bytes]) => new File([bytes], path.split("/").at(-1)));
    await assertComposed(
        await loadUsd(cairn, files[0], { files, variants: { "/Yard/Large:size": "small" } }),
        2,
    );
    await fails(
        () => loadUsd(cairn, root, { variants: { colour: "red" } }),
        "invalidArgument",
        /no variant set "colour"/,
    );
    await fails(
        () => loadUsd(cairn, root, { variants: { size: "huge" } }),
        "invalidArgument",
        /"huge"; it has small, large/,
    );
});

const usdcat = fileURLToPath(new URL("../../../.deps/usd/bin/usdcat", import.meta.url));

test("crates compose as their text does", { skip: !existsSync(usdcat) && "no OpenUSD" }, async (t) => {
    const folder = await folderWith(t, composed);
    for (const name of Object.keys(composed)) {
        await writeFile(
            join(folder, name),
            new TextDecoder()
                .decode(composed[name])
                .replaceAll(".usda@", ".usdc@")
                .replaceAll(/\} def/g, "}\ndef")
                .replaceAll(/(?<!\{)( \})/g, "\n}"),
        );
        const { status, stderr } = spawnSync(usdcat, [name, "-o", name.replace(".usda", ".usdc")], {
            cwd: folder,
        });
        assert.equal(status, 0, String(stderr));
    }
    await assertComposed(await loadUsd(cairn, join(folder, "root.usdc")));
});

test("a stage reads only from its own folder", async (t) => {
    const folder = await folderWith(t, {
        "../outside.usda": bytesOf(`def Cube "Box" (${loose}) {}`),
        "root.usda": bytesOf('def "Box" (references = @../outside.usda@</Box>) {}'),
    });
    assert.match(textOf(await loadUsd(cairn, join(folder, "root.usda"))), /^\/Box: .*allowOutsideFolder/);
    assert.equal(
        (await loadUsd(cairn, join(folder, "root.usda"), { allowOutsideFolder: true })).bodies.length,
        1,
    );
});

test("names stay text, and the layout of lines does not matter", async () => {
    const text = `#usda 1.0\r\n(\r\n"""A doc with { and [\r\n"""\r\nmetersPerUnit = 1 // not {\r\n)\r\n
        def Cube "tür"\n(\n'a = (' /* ) */\ndisplayName = "<b>[\\"#\\x0a" \ncustomData = { dictionary a = { int b = 1 } }\n${loose}) {
            custom uniform float3[] no:value (doc = "}")
            float   physics:mass=4.5e0 # [
            double3 xformOp:translate = (
                1, 2,
                3)
            uniform token[] xformOpOrder = [
                "xformOp:translate",
            ] }`;
    const usd = await loadUsd(cairn, new Blob(["\ufeff", text]));
    assert.deepEqual(
        [usd.bodies[0].name, usd.bodies[0].userData.usdPath, usd.bodies[0].options.mass],
        ['<b>["#\n', "/tür", 4.5],
    );
    near(usd.bodies[0].getWorldPosition(new Vector3()), [1, 2, 3], 1e-6);
});

test("time samples move a kinematic body, in a copy too", async () => {
    const usd = await load(
        `def Cube "Table" (${loose}) {
            bool physics:kinematicEnabled = 1
            float xformOp:rotateY.timeSamples = { 1e1: 0, 50: 360, }
            double3 xformOp:translate.timeSamples = { 10: (0, 0, 0), 50: (4, 0, 0) }
            uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:rotateY"]
        }`,
        "metersPerUnit = 1; timeCodesPerSecond = 10; startTimeCode = 10",
    );
    const scene = clone(usd.scene);
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(usd.animations[0]).play();
    const physics = await simulate({ ...usd, scene }, 1, (dt) => mixer.update(dt));
    const { position, rotation } = physics.world.pose(scene.getObjectByName("Table").handle);
    near(
        [...position, ...rotation],
        [1, 0, 0, ...new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), Math.PI / 2)],
        1e-4,
    );
});

test("what is wrong is said of its prim, and the rest loads", async () => {
    const faults = {
        Lost: [`def "Lost" (references = @absent.usda@) {}`, /absent\.usda.*did not come/],
        Loop: [`def "Loop" { def "In" (references = </Loop>) {} }`, /contain itself/],
        Torn: [
            `def Mesh "Torn" (${solid}) { point3f[] points = [(0, 0, 0)]; int[] faceVertexCounts = [3]; int[] faceVertexIndices = [0, 1, 2] }`,
            /faces/,
        ],
        Bare: [`def Xform "Bare" (${solid}) {}`, /no shape/],
        Typo: [`def DistancePhysicsJoint "Typo" {}`, /no DistancePhysicsJoint/],
        Adrift: [`def PhysicsFixedJoint "Adrift" { rel physics:body1 = </Nowhere> }`, /\/Nowhere/],
        Odd: [`def Cube "Odd" (${loose}) { string physics:mass = "ten" }`, /wrong type/],
        Thin: [`def Cube "Thin" (${loose}) { float3 physics:diagonalInertia = (1, 1, 5) }`, /inertia/],
        Tuned: [
            `def Cube "Tuned" (${loose}) { float physxRigidBody:sleepThreshold = 1 }`,
            /not read: physxRigidBody:sleepThreshold/,
        ],
        Limp: [
            `def PhysicsSphericalJoint "Limp" { rel physics:body1 = </Odd>; float drive:rotX:physics:damping = 1 }`,
            /not read: drive:rotX/,
        ],
        Crowd: [`def PointInstancer "Crowd" { def Cube "Seed" (${loose}) {} }`, /point instancer/],
    };
    const usd = await load(
        Object.values(faults)
            .map(([prim]) => prim)
            .join("\n"),
    );
    for (const [name, [, pattern]] of Object.entries(faults))
        assert.ok(
            usd.notices.some(
                ({ subject, message }) => subject.startsWith(`/${name}`) && pattern.test(message),
            ),
            `${name} in ${textOf(usd)}`,
        );
    assert.deepEqual(
        usd.bodies.map(({ name }) => name),
        ["Odd", "Thin", "Tuned"],
    );

    await fails(
        () => load(`def Sphere "Dot" (${loose}) { double radius = 0 }`),
        "invalidFile",
        /\/Dot.*radius/,
    );
    await fails(() => load(`def Cube "Open" {`), "invalidFile", /brackets/);
    for (const start of ["", "{}", "PK", "PXR-USDC"])
        await fails(() => loadUsd(cairn, new Blob([start])), "invalidFile", /cannot be read/);
    await fails(() => load("", "", { variant: {} }), "invalidArgument", /not an option/);
});
