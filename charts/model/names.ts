import { distance } from 'fastest-levenshtein';

/** Names are the same whatever their letter case, spaces, hyphens, underscores and invisible marks. */
export function nameKey(name: string): string {
  if (/^[a-z\d]*$/.test(name)) return name;
  if (/^[A-Za-z\d]*$/.test(name)) return name.toLowerCase();
  // By way of capitals, ß meets SS, and the Turkish ı and İ meet i.
  return name
    .normalize('NFC')
    .replace(/[\s_\p{Cf}]+|(?<=\p{L})[-‐‑](?=\p{L})/gu, '')
    .replaceAll('İ', 'i')
    .toLowerCase()
    .toUpperCase()
    .toLowerCase();
}

/** The candidate that `name` is most likely a slip for, if any is close. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  const key = nameKey(name);
  let best: string | undefined;
  let least = key.length < 3 ? 1 : key.length < 6 ? 2 : 3;
  for (const candidate of candidates) {
    const other = nameKey(candidate);
    if (other === key || Math.abs(other.length - key.length) >= least) continue;
    const slips = isTransposed(key, other) ? 1 : distance(key, other);
    if (slips < least) [best, least] = [candidate, slips];
  }
  return best;
}

function isTransposed(one: string, other: string): boolean {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return one.slice(0, at) + one.charAt(at + 1) + one.charAt(at) + one.slice(at + 2) === other;
}

/** "a, b and c". */
export function listed(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** Adds to the list that a map keeps under a key. */
export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** Two values with one key are the same to a rule. Nothing counts as false. */
export function valueKey(value: string | number | boolean | null | undefined): string {
  return nameKey(String(value ?? false));
}

/** Whether a chart is made from the sentence of that label. Its further charts are "Label (2)" and the like. */
export function isChartOf(chart: string, label: string): boolean {
  return [chart, chart.replace(/ \([^()]*\)$/, '')].some((name) => nameKey(name) === nameKey(label));
}
