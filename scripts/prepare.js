/** Builds the command line for `npm install git+URL`. pnpm runs this too, and needs nothing. */
import { setUp } from './setup.js';

if (!process.env.npm_config_user_agent?.startsWith('pnpm')) await setUp();
