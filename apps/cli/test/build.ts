import { execSync } from 'node:child_process';
import { join } from 'node:path';

/** These tests run the built program, so it must be fresh. Turbo has built it already. */
export default function build() {
  if (process.env.TURBO_HASH) return;
  execSync('npm run build', { cwd: join(import.meta.dirname, '..'), stdio: 'pipe' });
}
