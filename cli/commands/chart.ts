import { layOutChart } from '../../charts/draw/chart-layout.ts';
import { chartSvg } from '../../charts/draw/chart-svg.ts';
import { listed, nameKey, nearestName } from '../../charts/model/names.ts';
import { PlayoutError } from '../../index.ts';
import { loadProgram } from '../load-program.ts';
import type { ProgramOptions } from '../options.ts';
import { print, printJson } from '../terminal.ts';

const MOST_LISTED = 40;

export default async function chart(
  names: string[],
  options: ProgramOptions & { name: string },
): Promise<void> {
  const { charts, examples, model } = (await loadProgram(names, options)).specification;
  const found = named(options.name, new Map([...examples, ...charts].map((each) => [each.name, each])));
  if (options.json) printJson(found);
  else print(chartSvg(layOutChart(found, model)));
}

/** What goes by a name, whatever its letter case. An unknown name is refused with a suggestion. */
export function named<Found>(wanted: string, byName: ReadonlyMap<string, Found>, sort = 'chart'): Found {
  const names = [...byName.keys()];
  const key = nameKey(wanted);
  const found = byName.get(wanted) ?? byName.get(names.find((name) => nameKey(name) === key) ?? wanted);
  if (found !== undefined) return found;
  const near =
    nearestName(wanted, names) ?? (key ? names.find((name) => nameKey(name).includes(key)) : undefined);
  const some =
    names.length > MOST_LISTED
      ? [...names.slice(0, MOST_LISTED), `${names.length - MOST_LISTED} more`]
      : names;
  const advice = near ? `Did you mean "${near}"?` : `The program has ${listed(some) || 'none'}.`;
  throw new PlayoutError(`There is no ${sort} "${wanted}". ${advice}`);
}
