import {
    type BufferGeometry,
    type Color,
    InstancedBufferAttribute,
    InstancedMesh,
    type Material,
} from "three";

/** @internal Balls of one material, which are listed anew for each frame. */
export class ParticleLayer extends InstancedMesh {
    #colors = new InstancedBufferAttribute(new Float32Array(3), 3);

    constructor(name: string, ball: BufferGeometry, material: Material) {
        super(ball, material, 1);
        this.name = name;
        this.instanceColor = this.#colors;
        // Its bounds change with every frame.
        this.frustumCulled = false;
        this.begin();
        this.finish();
    }

    begin(): void {
        this.count = 0;
    }

    /** Its centre is the three numbers from `at` on. */
    put(positions: Float32Array, at: number, radius: number, color: Color): void {
        if (this.count === this.instanceMatrix.count) this.#grow();
        const matrices = this.instanceMatrix.array;
        const first = 16 * this.count;
        matrices[first] = matrices[first + 5] = matrices[first + 10] = radius;
        for (let k = 0; k < 3; k++) matrices[first + 12 + k] = positions[at + k];
        matrices[first + 15] = 1;
        color.toArray(this.#colors.array, 3 * this.count++);
    }

    finish(): void {
        this.visible = this.count > 0;
        // Raycasts work them out again.
        this.boundingBox = this.boundingSphere = null;
        this.instanceMatrix.needsUpdate = this.#colors.needsUpdate = true;
    }

    /** A renderer's buffer keeps its size, so more room takes new attributes. */
    #grow(): void {
        const doubled = (old: InstancedBufferAttribute): InstancedBufferAttribute => {
            const numbers = new Float32Array(2 * old.array.length);
            numbers.set(old.array);
            return new InstancedBufferAttribute(numbers, old.itemSize);
        };
        this.dispose();
        this.instanceMatrix = doubled(this.instanceMatrix);
        this.instanceColor = this.#colors = doubled(this.#colors);
    }
}
