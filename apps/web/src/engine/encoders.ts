/** Loaded with the first picture that is saved, since no page needs them to open. */
export { gifJob, pngJob } from '@gridfall/render';
