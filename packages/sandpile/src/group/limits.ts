import { GridfallError, type Shape } from '@gridfall/grid-core';
import { checkShape } from '@gridfall/grid-core/internal';
import { requireSink, resolveDomain, type DomainOptions } from '../domain/domain';
import { narrowestSweep, type Sweep } from './sweep';

const MAX_CELLS = 2 ** 16;
/** Live cells × unknowns³, which the time follows. It also keeps the unknowns to 1024 or fewer. */
const MAX_WORK = 2 ** 40;

/** The sweep of a domain whose group can be had in a few minutes. Any other is refused. */
export function sweepWithinLimits(shape: Shape, options: DomainOptions | undefined): Sweep {
  checkShape(shape);
  const [rows, cols] = shape;
  if (rows * cols > MAX_CELLS) {
    throw new GridfallError(
      'limit',
      `Groups and orders reach ${MAX_CELLS} cells (256x256), and ${rows}x${cols} has more. Use a smaller grid.`,
    );
  }
  const domain = resolveDomain([rows, cols], options);
  requireSink(domain);
  const sweep = narrowestSweep(domain);
  const widest = Math.floor(Math.cbrt(MAX_WORK / domain.liveCount) + 1e-9);
  if (sweep.unknowns > widest) {
    throw new GridfallError(
      'limit',
      `This domain has a width of ${sweep.unknowns} (its unbroken runs of cells), and with ${domain.liveCount} live cells groups and orders reach ${widest}. Use a smaller grid, or fewer sinks.`,
    );
  }
  return sweep;
}
