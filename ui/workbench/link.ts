import * as v from 'valibot';
import { TITLES } from '../../games/titles.ts';
import type { Exhibit } from './gallery.ts';

/** A program in the fragment of a link: JSON, deflated, in URL-safe base 64. */

const MOST_BYTES = 1_000_000;
const MOST_FILES = 200;

/** Unknown keys are dropped, so a link can name no host module. */
const SHARED = v.object({
  title: v.pipe(
    v.string(),
    v.transform((title) => title.slice(0, 100)),
  ),
  rules: v.object({
    sources: v.pipe(
      v.array(v.object({ file: v.pipe(v.string(), v.maxLength(500)), text: v.string() })),
      v.maxLength(MOST_FILES),
      v.check((sources) => new Set(sources.map(({ file }) => file)).size === sources.length),
    ),
    bundled: v.optional(v.picklist([...TITLES.keys()])),
    without: v.array(v.string()),
    settings: v.record(v.string(), v.nullable(v.union([v.string(), v.number(), v.boolean()]))),
    position: v.optional(v.string()),
    seed: v.optional(v.pipe(v.number(), v.safeInteger())),
  }),
});

const TOO_LARGE = new Error(`A link can hold at most ${MOST_FILES} files and 1 MB of rules.`);

export async function writeLink({ title, rules }: Exhibit): Promise<string> {
  const { sources, bundled, without, settings, position, seed } = rules;
  const json = new Blob([
    JSON.stringify({ title, rules: { sources, bundled, without, settings, position, seed } }),
  ]);
  if (json.size > MOST_BYTES || rules.sources.length > MOST_FILES) throw TOO_LARGE;
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  const binary = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Stops inflating as soon as the limit is passed. */
export async function readLink(code: string): Promise<Exhibit> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) throw TOO_LARGE;
      controller.enqueue(chunk);
    },
  });
  try {
    const binary = atob(code.replaceAll('-', '+').replaceAll('_', '/'));
    const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]);
    const json = packed.stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit);
    return v.parse(SHARED, await new Response(json).json());
  } catch (cause) {
    if (size > MOST_BYTES) throw TOO_LARGE;
    throw new Error('This link is damaged. It may have been cut short: ask for it again.', { cause });
  }
}
