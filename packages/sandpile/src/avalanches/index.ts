export {
  avalanches,
  avalanchesBatch,
  avalanchesJob,
  type AvalanchesBatch,
  type AvalanchesOptions,
  type AvalanchesRecord,
} from './avalanches';
export type { Avalanche } from './block';
export type { AvalancheMeasure, Distribution } from './distribution';
export type { Histogram } from './histogram';
export type { AvalancheModel, DropOptions } from './options';
export { Rain, type RainOptions } from './rain';
