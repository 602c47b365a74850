export type Rgb = readonly [red: number, green: number, blue: number];

/** Reads `#rgb` or `#rrggbb`. The `#` may be left out, since shells take it for a comment. */
export function parseHex(text: string): Rgb | undefined {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(text)?.[1];
  if (digits === undefined) return undefined;
  const value = parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
  return [value >> 16, (value >> 8) & 0xff, value & 0xff];
}

export function toHex(color: Rgb): string {
  return `#${color.map((part) => part.toString(16).padStart(2, '0')).join('')}`;
}

/** The colour `share` of the way from one to another. */
export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const part = (at: 0 | 1 | 2): number => Math.round(from[at] + (to[at] - from[at]) * share);
  return [part(0), part(1), part(2)];
}

/** `count` evenly spaced colours of the gradient through `stops`. */
export function gradient(stops: readonly Rgb[], count: number): Rgb[] {
  const last = stops.length - 1;
  return Array.from({ length: count }, (_, index) => {
    const place = (index * last) / Math.max(1, count - 1);
    const before = Math.floor(place);
    return mix(stops[before], stops[Math.min(last, before + 1)], place - before);
  });
}

/** An endless series in which each colour is far in hue and lightness from the few before it. */
export function spareColor(index: number): Rgb {
  const hue = ((index * 0.618034) % 1) * 12;
  const lightness = 0.4 + 0.4 * ((index * 0.414214) % 1);
  const reach = (0.45 + 0.35 * ((index * 0.732051) % 1)) * Math.min(lightness, 1 - lightness);
  const part = (offset: number): number => {
    const turn = (offset + hue) % 12;
    return Math.round(255 * (lightness - reach * Math.max(-1, Math.min(turn - 3, 9 - turn, 1))));
  };
  return [part(0), part(8), part(4)];
}
