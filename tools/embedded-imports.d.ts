/** An AssemblyScript file, compiled to base64 WebAssembly by `embed-plugin.ts`. */
declare module '*?kernel' {
  const base64: string;
  export default base64;
}

/** A thread's entry, bundled into the text of one ES module by `embed-plugin.ts`. */
declare module '*?thread' {
  const code: string;
  export default code;
}
