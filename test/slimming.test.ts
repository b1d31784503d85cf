import verbs from 'english-verbs-irregular/dist/verbs.json';
import { expect, test } from 'vitest';
import { leanModule } from '../vite.slimming.ts';

test("the worker's packed verbs are the library's", async () => {
  const code = leanModule('/english-verbs-irregular/dist/verbs.json');
  const packed = await import(/* @vite-ignore */ `data:text/javascript;base64,${btoa(code)}`);
  expect(packed.default).toEqual(verbs);
});
