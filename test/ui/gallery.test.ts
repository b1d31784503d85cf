import { expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { familiesFor, gallery } from '../../ui/workbench/gallery.ts';

it.each([...bundled])('fetches the same text for %s as the command has', async (name, { title, sources }) => {
  const listed = gallery.get(name);
  expect([listed.title, (await listed.load()).sources]).toEqual([title, sources]);
});

it('searches names, families and descriptions for every word', () => {
  const found = (search) => familiesFor(search).flatMap(([, members]) => members.map(([name]) => name));
  expect(found('').toSorted()).toEqual([...gallery.keys()].toSorted());
  expect(found('CHINESE, cannon')).toEqual(['xiangqi']);
  expect(found('variants')).toEqual(expect.arrayContaining(['atomic', 'chess/king-of-the-hill']));
  expect(familiesFor('xiangqi hexagon')).toEqual([]);
});
