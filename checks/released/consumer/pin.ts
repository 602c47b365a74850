/** The files here are a user's program, written for a release. Add to them; never change a line. */

type Same<A, B> =
  (<T>(value: T) => T extends A ? 1 : 2) extends <T>(value: T) => T extends B ? 1 : 2
    ? true
    : false;

/** `pin<T>()(value)` compiles only if the value's inferred type is exactly `T`. */
export declare function pin<Wanted>(): <Found>(
  value: Found,
  ...mismatch: Same<Found, Wanted> extends true ? [] : [never]
) => void;

/** Ends a switch, which then compiles only if it has every case. */
export declare function unreachable(value: never): never;
