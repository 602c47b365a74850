/** An AssemblyScript file, compiled to base64 WebAssembly by `kernel-plugin.ts`. */
declare module '*?kernel' {
  const base64: string;
  export default base64;
}
