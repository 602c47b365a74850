export { randomRecurrent, randomRecurrentJob, type RandomRecurrentOptions } from './random';
