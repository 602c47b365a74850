import type { VNode } from 'preact';

/** `svg` comes from the render package, which escapes all text. None of it is the visitor's. */
export function Chart({ svg, label }: { svg: string; label: string }): VNode {
  return (
    <div class="chart" role="img" aria-label={label}>
      <div aria-hidden="true" dangerouslySetInnerHTML={{ __html: svg }} />
    </div>
  );
}
