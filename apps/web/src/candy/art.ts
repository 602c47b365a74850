/** Draws candies and obstacles into a cell from -1/2 to 1/2. */
import type { Candy } from '@gridfall/candy-crush';
import type { Context } from '../stage/scene';
import { outlineOf, tint } from './shapes';

/** Paints one thing. Its key names it among the sprites. */
export interface Art {
  readonly key: string;
  readonly paint: (context: Context) => void;
}

export function tile(inset: number, radius: number): Path2D {
  const path = new Path2D();
  path.roundRect(inset - 0.5, inset - 0.5, 1 - 2 * inset, 1 - 2 * inset, radius);
  return path;
}

function disc(x: number, y: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

function fill(context: Context, path: Path2D, style: string | CanvasGradient): void {
  context.fillStyle = style;
  context.fill(path);
}

function stroke(context: Context, path: Path2D, style: string, width: number): void {
  Object.assign(context, {
    strokeStyle: style,
    lineWidth: width,
    lineJoin: 'round',
    lineCap: 'round',
  });
  context.stroke(path);
}

function shaded(context: Context, top: string, bottom: string): CanvasGradient {
  const gradient = context.createLinearGradient(-0.1, -0.4, 0.1, 0.4);
  gradient.addColorStop(0, top);
  gradient.addColorStop(1, bottom);
  return gradient;
}

function sweet(context: Context, color: number, stripes?: Path2D): void {
  const outline = outlineOf(color);
  context.save();
  context.translate(0, 0.035);
  fill(context, outline, tint(color, -0.45));
  context.translate(0, -0.05);
  fill(context, outline, shaded(context, tint(color, 0.12), tint(color, -0.12)));
  context.save();
  context.clip(outline);
  if (stripes) {
    fill(context, outline, tint(color, -0.16));
    stroke(context, stripes, '#fff', 0.085);
  } else {
    context.scale(0.68, 0.68);
    fill(context, outline, shaded(context, '#ffffff85', '#ffffff00'));
  }
  context.restore();
  stroke(context, outline, tint(color, -0.35), 0.02);
  context.restore();
}

function wrapped(context: Context, color: number): void {
  context.save();
  context.rotate(-Math.PI / 4);
  const twists = new Path2D(
    'M-.25 0L-.53-.17L-.49-.06L-.56 0L-.49 .06L-.53 .17ZM.25 0L.53-.17L.49-.06L.56 0L.49 .06L.53 .17Z',
  );
  fill(context, twists, tint(color, 0.15));
  stroke(context, twists, tint(color, -0.35), 0.02);
  fill(context, disc(0, 0, 0.36), tint(color, 0.8));
  stroke(context, disc(0, 0, 0.36), tint(color, -0.2), 0.035);
  context.restore();
  context.scale(0.64, 0.64);
  sweet(context, color);
}

function bomb(context: Context): void {
  fill(context, disc(0, 0, 0.42), shaded(context, '#6b4436', '#24130f'));
  stroke(context, disc(0, 0, 0.42), '#c9a18f', 0.02);
  // A sunflower's spiral spreads the sprinkles evenly.
  for (let at = 0; at < 17; at++) {
    const [angle, radius] = [at * 2.4, 0.082 * Math.sqrt(at + 0.4)];
    fill(
      context,
      disc(radius * Math.cos(angle), radius * Math.sin(angle), 0.045),
      tint(1 + (at % 7), 0.15),
    );
  }
}

function cherries(context: Context): void {
  stroke(context, new Path2D('M-.2 .1Q-.14-.2 .08-.36Q.1-.1 .2 .14'), '#5d9e3c', 0.05);
  fill(context, new Path2D('M.06-.36Q.28-.48 .42-.28Q.2-.16 .06-.36Z'), '#58b947');
  for (const [x, y] of [
    [-0.2, 0.16],
    [0.19, 0.22],
  ]) {
    fill(context, disc(x, y, 0.2), shaded(context, '#ff5a76', '#a30d2d'));
    stroke(context, disc(x, y, 0.2), '#6e0a20', 0.02);
    fill(context, disc(x - 0.07, y - 0.07, 0.045), '#ffffffcc');
  }
}

export function candyArt({ kind, color }: Pick<Candy, 'kind' | 'color'>): Art {
  const paint = (context: Context): void => {
    if (kind === 'bomb') bomb(context);
    else if (kind === 'ingredient') cherries(context);
    else if (kind === 'wrapped') wrapped(context, color);
    else if (kind === 'plain') sweet(context, color);
    else if (kind === 'striped-row')
      sweet(context, color, new Path2D('M-1-.19H1M-1 .01H1M-1 .21H1'));
    else sweet(context, color, new Path2D('M-.2-1V1M0-1V1M.2-1V1'));
  };
  return { key: `${kind} ${color}`, paint };
}

function layerCount(context: Context, layers: number, x: number, y: number, color: string): void {
  context.scale(0.01, 0.01);
  Object.assign(context, {
    font: '700 26px system-ui, sans-serif',
    textAlign: 'center',
    fillStyle: color,
  });
  context.fillText(String(layers), 100 * x, 100 * y + 9);
}

/** A second layer is deeper and has a second rim. More than that are numbered. */
export function jellyArt(layers: number): Art {
  const paint = (context: Context): void => {
    fill(context, tile(0.035, 0.16), layers > 1 ? '#ec4f9dc8' : '#ff8fc77a');
    stroke(context, tile(0.045, 0.15), layers > 1 ? '#b81d6d' : '#f56fb2', 0.035);
    if (layers > 1) stroke(context, tile(0.11, 0.1), '#ffffff90', 0.025);
    if (layers > 2) layerCount(context, layers, -0.35, -0.33, '#fff');
  };
  return { key: `jelly ${layers}`, paint };
}

export function frostingArt(layers: number): Art {
  const paint = (context: Context): void => {
    const block = tile(0.04, 0.14);
    fill(context, block, ['#e9c795', '#c98f55', '#8f5a33'][Math.min(layers, 3) - 1]);
    context.save();
    context.clip(block);
    const icing = new Path2D(
      'M-.5-.5H.5V.08a.1 .1 0 0 1-.2 0V.04a.05 .05 0 0 0-.1 0V.2a.09 .09 0 0 1-.18 0V.04' +
        'a.06 .06 0 0 0-.12 0V.1a.09 .09 0 0 1-.18 0V.02a.05 .05 0 0 0-.1 0V.14a.08 .08 0 0 1-.16 0Z',
    );
    fill(context, icing, shaded(context, '#ffffff', '#e6ecfa'));
    context.restore();
    stroke(context, block, '#a97a4e', 0.022);
    layerCount(context, layers, 0, -0.2, '#7a5230');
  };
  return { key: `frosting ${layers}`, paint };
}

export const LOCK_ART: Art = {
  key: 'lock',
  paint(context) {
    const bars = new Path2D('M-.43-.16L-.16-.43M.43-.16L.16-.43M-.43 .16L-.16 .43M.43 .16L.16 .43');
    bars.addPath(tile(0.065, 0.12));
    stroke(context, bars, '#2b2c3a', 0.09);
    stroke(context, bars, '#aeb3c8', 0.05);
    context.translate(0.26, 0.25);
    const shackle = new Path2D('M-.085 0V-.09a.085 .085 0 0 1 .17 0V0');
    stroke(context, shackle, '#2b2c3a', 0.1);
    stroke(context, shackle, '#f1f2f8', 0.045);
    const body = new Path2D('M-.15-.03h.3v.22h-.3Z');
    stroke(context, body, '#2b2c3a', 0.06);
    fill(context, body, '#f1f2f8');
    stroke(context, new Path2D('M0 .05V.11'), '#2b2c3a', 0.055);
  },
};

export const WALL_ART: Art = {
  key: 'wall',
  paint(context) {
    fill(context, tile(0.03, 0.1), '#6c7086');
    const joints = 'M-.45-.16H.45M-.45 .16H.45M-.12-.45V-.16M.2-.16V.16M-.2 .16V.45';
    stroke(context, new Path2D(joints), '#4a4d60', 0.04);
    stroke(context, tile(0.04, 0.09), '#4a4d60', 0.03);
  },
};

/** A badge for the edge of a cell where ingredients leave. */
export const EXIT_ART: Art = {
  key: 'exit',
  paint(context) {
    fill(context, disc(0, 0, 0.42), '#1f8f57');
    stroke(context, new Path2D('M-.2-.06L0 .15L.2-.06'), '#fff', 0.13);
  },
};
