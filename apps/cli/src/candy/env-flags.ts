import type { EnvironmentOptions } from '@gridfall/candy-crush';
import type { InputFlags } from '../options';

export interface EnvFlags extends InputFlags, Omit<EnvironmentOptions, 'hooks'> {
  readonly python?: boolean;
}
