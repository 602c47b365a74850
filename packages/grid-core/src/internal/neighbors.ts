/** The square grid's neighbours, clockwise from the top. A direction is a place in these lists. */

export const HEADINGS = ['up', 'right', 'down', 'left'] as const;
export const ROW_STEPS = /* @__PURE__ */ Int8Array.of(-1, 0, 1, 0);
export const COL_STEPS = /* @__PURE__ */ Int8Array.of(0, 1, 0, -1);
