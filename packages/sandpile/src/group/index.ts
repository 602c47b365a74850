export { group, groupJob, type GroupRecord } from './group';
export { order, orderJob } from './order';
export { randomRecurrent, randomRecurrentJob, type RandomRecurrentOptions } from './random';
