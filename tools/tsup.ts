import type { Options } from 'tsup';
import { esbuildEmbed } from './embed-plugin';
import { withNotices } from './notices';

/**
 * How every package is built: ESM, CommonJS and declarations, with its kernels embedded. The ESM
 * build puts each of `parts` in a file of its own, which the package does not export.
 */
export function libraryConfig(
  entry: Record<string, string>,
  parts: Record<string, string> = {},
): Options {
  return withNotices({
    entry,
    esbuildOptions(options, { format }) {
      if (format === 'esm') options.entryPoints = { ...entry, ...parts };
    },
    format: ['esm', 'cjs'],
    target: 'es2022',
    platform: 'neutral',
    clean: true,
    // Other packages' types come from their built declarations here, not from their source.
    dts: { compilerOptions: { ignoreDeprecations: '6.0', customConditions: [] } },
    esbuildPlugins: [esbuildEmbed],
  });
}
