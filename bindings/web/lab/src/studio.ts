import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import * as three from "three/webgpu";

import type { View } from "./exhibit.js";

const sky = 0xcfd8e0;

/** The renderer, with its camera and lights. */
export class Studio {
    readonly camera = new three.PerspectiveCamera(38);
    readonly controls: OrbitControls;
    readonly #scene = new three.Scene();
    readonly #fog = new three.Fog(sky);
    readonly #sun = new three.DirectionalLight(0xfff3e2, 2.2);
    readonly #sunward = new three.Vector3();
    #root = new three.Group();
    #followed: three.Object3D | undefined;

    private constructor(
        readonly renderer: three.WebGPURenderer,
        holder: HTMLElement,
    ) {
        renderer.shadowMap.enabled = true;
        renderer.toneMapping = three.NeutralToneMapping;
        holder.append(renderer.domElement);
        new ResizeObserver(() => {
            renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
            renderer.setSize(holder.clientWidth, holder.clientHeight);
            this.camera.aspect = holder.clientWidth / holder.clientHeight;
            this.camera.updateProjectionMatrix();
        }).observe(holder);

        this.controls = new OrbitControls(this.camera, renderer.domElement);
        this.controls.maxPolarAngle = 0.49 * Math.PI;
        this.#sun.castShadow = true;
        this.#sun.shadow.mapSize.setScalar(2048);
        this.#sun.shadow.radius = 3;
        Object.assign(this.#scene, {
            background: new three.Color(sky),
            fog: this.#fog,
            environment: new three.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04, 0.1, 100, {
                size: 64,
            }).texture,
            environmentIntensity: 0.45,
        });
        this.#scene.add(this.#sun, this.#sun.target);
    }

    static async create(holder: HTMLElement): Promise<Studio> {
        return new Studio(await new three.WebGPURenderer({ antialias: true }).init(), holder);
    }

    /** Nothing if the renderer has fallen back to WebGL. */
    get device(): GPUDevice | undefined {
        return (this.renderer.backend as { device?: GPUDevice }).device ?? undefined;
    }

    /** Frees what was shown before. */
    show(root: three.Group, view?: View): void {
        this.#root.removeFromParent().traverse((object) => {
            if (!(object instanceof three.Mesh || object instanceof three.Line)) return;
            for (const each of [object, object.geometry, object.material].flat()) each.dispose();
        });
        this.#scene.add((this.#root = root));
        this.#followed = view?.follow;
    }

    aim({ eye, target }: View): void {
        this.camera.position.fromArray(eye);
        this.controls.target.fromArray(target);
        const reach = this.camera.position.distanceTo(this.controls.target);
        Object.assign(this.camera, { near: reach / 50, far: 30 * reach }).updateProjectionMatrix();
        Object.assign(this.#fog, { near: 1.5 * reach, far: 6 * reach });

        const { shadow } = this.#sun;
        const half = 0.75 * reach;
        Object.assign(shadow.camera, {
            left: -half,
            right: half,
            top: half,
            bottom: -half,
            near: 0,
            far: 5 * reach,
        });
        shadow.camera.updateProjectionMatrix();
        shadow.normalBias = reach / 700;
        this.#sunward.set(-0.5, 1, 0.6).setLength(2 * reach);
    }

    draw(): void {
        const { target } = this.controls;
        if (this.#followed) {
            const shift = this.#followed.position.clone().sub(target).setY(0).multiplyScalar(0.15);
            target.add(shift);
            this.camera.position.add(shift);
        }
        this.controls.update();
        this.#sun.target.position.copy(target);
        this.#sun.position.addVectors(target, this.#sunward);
        this.renderer.render(this.#scene, this.camera);
    }
}
