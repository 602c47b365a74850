export * from './avalanches';
export * from './group';
export type { DomainOptions, Topology } from './domain';
