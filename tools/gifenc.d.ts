/** The part of gifenc that we use. It has no types, and only this file of it can be tree-shaken. */
declare module 'gifenc/dist/gifenc.esm.js' {
  type Pixels = Uint8Array | Uint8ClampedArray;
  type Color = [red: number, green: number, blue: number];
  export function quantize(rgba: Pixels, mostColors: number): Color[];
  export function applyPalette(rgba: Pixels, palette: Color[]): Uint8Array;
  export function nearestColorIndex(palette: Color[], pixel: number[]): number;
}
