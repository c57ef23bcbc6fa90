/** A kernel's pipeline. It is compiled in the background if its call can wait, and otherwise on first use. */
export class Pipeline {
    #compiled: GPUComputePipeline | undefined;
    #hasStarted = false;

    constructor(
        readonly device: GPUDevice,
        private readonly descriptor: GPUComputePipelineDescriptor,
        private readonly uncompiled: Set<Pipeline>,
    ) {
        uncompiled.add(this);
    }

    /** After a failure, `compiled` tries again, and so raises the error on the device. */
    compileInBackground(done: () => void): void {
        if (this.#hasStarted) return;
        this.#hasStarted = true;
        void this.device
            .createComputePipelineAsync(this.descriptor)
            .then(
                (compiled) => (this.#compiled ??= compiled),
                () => undefined,
            )
            .then(() => {
                this.uncompiled.delete(this);
                done();
            });
    }

    compiled(): GPUComputePipeline {
        if (this.#compiled) return this.#compiled;
        this.uncompiled.delete(this);
        return (this.#compiled = this.device.createComputePipeline(this.descriptor));
    }
}
