import { PlayoutError, searches, type Program, type Strategy } from '../index.ts';
import { noControllerText } from '../protocols/search-text.ts';
import { runSearch, type SearchFlags } from './run-search.ts';

export interface StrategyFlags extends SearchFlags {
  strategy: Extract<Strategy, string> | 'synthesized';
}

/** The strategy that `--strategy` names. A controller is made afresh, so that it is always of these rules. */
export async function loadStrategy(program: Program, options: StrategyFlags): Promise<Strategy> {
  if (options.strategy !== 'synthesized') return options.strategy;
  const found = await runSearch(searches.synthesize(program, options), options);
  if (!found.controller) throw new PlayoutError(`${noControllerText(found)} See "playout synthesize".`);
  return found.controller;
}
