export * from './avalanches';
export * from './group';
