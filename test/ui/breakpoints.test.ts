import { expect, it } from 'vitest';
import { Debugger } from '../../ui/workbench/debugger/debugger.ts';
import { browserOn } from './tabs.ts';

const RING = 'when the user knocks, the bell rings.';
const BARK = 'when the user knocks, the dog barks.';
const RULES = `Ring: ${RING}\n${BARK}\nwhen the user waves, the cat purrs.`;

it.each([
  ['a new label', 'Ring', RULES.replace('Ring:', 'Chime:'), ['Chime']],
  ['new words', 'Ring', RULES.replace('bell', 'gong'), ['Ring']],
  ['another line', ':2', `\n\n${RULES}`, ['rules.lsc:4']],
  ['a label where there was none', ':2', RULES.replace(BARK, `Bark: ${BARK}`), ['Bark']],
  ['new words and no label', ':2', RULES.replace('dog', 'seal'), ['rules.lsc:2']],
  ['being deleted', 'Ring', RULES.replace(`Ring: ${RING}`, ''), []],
  ['being deleted, though the next rule takes its line', ':2', RULES.replace(`${BARK}\n`, ''), []],
])('a breakpoint follows its rule through %s', async (_, rule, edited, names) => {
  const { workspace, named } = browserOn({ 'rules.lsc': RULES }).openTab();
  await workspace.settled();
  const control = new Debugger(workspace, () => {});
  control.toggleBreakpoint(
    workspace.state.running.specification.charts.find(({ name }) => name.endsWith(rule)).name,
  );
  workspace.edit(named('rules.lsc'), edited);
  await workspace.settled();
  expect([...control.breakpoints.keys()].map((name) => name.split('/').at(-1))).toEqual(names);
});

it('a breakpoint waits while its rule is switched off', async () => {
  const { workspace } = browserOn({ 'rules.lsc': RULES }).openTab();
  await workspace.settled();
  const control = new Debugger(workspace, () => {});
  control.toggleBreakpoint('Ring');
  for (const without of [['Ring'], []]) await workspace.configure({ without });
  expect([...control.breakpoints.keys()]).toEqual(['Ring']);
});
