import { expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { gallery } from '../../ui/workbench/gallery.ts';

it.each([...bundled])('fetches the same text for %s as the command has', async (name, { title, sources }) => {
  const listed = gallery.get(name);
  expect([listed.title, (await listed.load()).sources]).toEqual([title, sources]);
});
