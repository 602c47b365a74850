/** `npm start -s -- ARGS` is `gridfall ARGS`, set up first if need be. */
import { createRequire } from 'node:module';
import { MAIN, setUp } from './setup.js';

await setUp();
// npm moves to the project's root. Paths are meant from where the user typed them.
process.chdir(process.env.INIT_CWD ?? process.cwd());
createRequire(import.meta.url)(MAIN);
