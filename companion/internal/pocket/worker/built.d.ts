// What ../build gives to the worker's script.

/** A file on the web host. Its digest is in the form of a fetch's integrity. */
type HostedFile = { name: string; digest: string; size: number };

/** This version: its ID, its small files, and the parts of its compressed program, in order. */
declare const VERSION: { id: string; files: HostedFile[]; parts: HostedFile[] };

/** From the Go toolchain's wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
