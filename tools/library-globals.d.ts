/**
 * All that the packages may assume of their host. They compile without the DOM's and Node's
 * types, so a use of files, a terminal or a page is a type error.
 */

declare const performance: { now(): number };
declare const console: { warn(message: string): void };
declare function atob(base64: string): string;
declare function btoa(bytes: string): string;

declare class TextEncoder {
  encode(text: string): Uint8Array<ArrayBuffer>;
}

declare class TextDecoder {
  constructor(encoding?: string, options?: { fatal?: boolean; ignoreBOM?: boolean });
  decode(bytes?: Uint8Array, options?: { stream?: boolean }): string;
}

declare namespace WebAssembly {
  const Module: new (bytes: Uint8Array) => object;
  type Module = object;

  class Memory {
    constructor(limits: { initial: number });
    readonly buffer: ArrayBuffer;
    grow(pages: number): number;
  }

  class Instance {
    constructor(module: Module, imports: object);
    readonly exports: object;
  }
}
