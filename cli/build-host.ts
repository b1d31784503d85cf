import type { BuildOptions } from 'esbuild';

/** Ends the URL of each of a host's own modules, by which Node's hooks know them from every other. */
export const HOST_MARK = '?playout-host';

/** How a host's module is read and its imports are found, whether it is to run in a page or in Node. */
export async function buildHost(
  path: string,
  alias: Record<string, string>,
  more: BuildOptions = {},
): Promise<{ text: string; isCommonJs: boolean }> {
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    ...more,
    entryPoints: [path],
    alias,
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
    logLevel: 'silent',
  });
  const [{ entryPoint = '' }] = Object.values(metafile.outputs);
  return { text: outputFiles[0].text, isCommonJs: metafile.inputs[entryPoint].format === 'cjs' };
}
