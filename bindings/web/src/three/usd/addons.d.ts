/** What is used of three.js's USD modules, which come without types. They are those of the version in package.json. */

declare module "three/addons/loaders/usd/USDAParser.js" {
    /** The right-hand side of each line by its left-hand side, and each block by its heading. */
    export interface Block {
        [left: string]: string | Block;
    }
    export class USDAParser {
        parseText(text: string): Block;
    }
}

declare module "three/addons/loaders/usd/USDCParser.js" {
    export type Specs = Record<string, { specType: number; fields: Record<string, unknown> }>;
    export class USDCParser {
        protected reader: {
            readUint8(): number;
            readUint32(): number;
            readUint64(): number;
            readFloat64(): number;
        };
        protected buffer: ArrayBuffer;
        protected sections: Record<string, { start: number }>;
        protected tokens: string[];
        protected strings: number[];
        protected paths: string[];
        protected version: { minor: number };
        parseData(buffer: ArrayBuffer): { specsByPath: Specs };
        protected _readPaths(): void;
        protected _readHalf(): number;
        protected _readScalarValue(type: number): unknown;
    }
}

declare module "three/addons/loaders/usd/USDComposer.js" {
    import type { BufferGeometry, Group, Object3D } from "three";
    import type { Specs } from "three/addons/loaders/usd/USDCParser.js";

    export class USDComposer {
        texturePromises: Promise<unknown>[];
        compose(layer: { specsByPath: Specs }, assets: Record<string, Uint8Array>): Group;
        protected _buildGeometry(
            path: string,
            attributes: Record<string, unknown>,
            isSkinned: boolean,
        ): BufferGeometry;
        applyTransform(object: Object3D, fields: Record<string, unknown>): void;
    }
}
