/** The time on the clock is shared out as if this many moves were always left. */
const MOVES_AHEAD = 28;
/** Milliseconds that are kept back for getting the move to the other side. */
const OVERHEAD = 25;

/** What a `go` command allows. */
export interface Limits {
  milliseconds: number;
  depth?: number;
  nodes?: number;
  /** The move is not given until `stop`. */
  waits: boolean;
}

/** `words` follow `go`. A value that is no number is passed over, as the protocol asks of all that is not understood. */
export function limitsOf(words: string[], isFirstPlayer: boolean): Limits {
  const valueOf = (name: string): number | undefined => {
    const word = words.includes(name) ? words[words.indexOf(name) + 1] : undefined;
    return /^-?\d+$/.test(word ?? '') ? Math.max(0, Number(word)) : undefined;
  };
  const side = isFirstPlayer ? 'w' : 'b';
  const [left, increment = 0, moves, fixed, depth, nodes, mate] = [
    `${side}time`,
    `${side}inc`,
    'movestogo',
    'movetime',
    'depth',
    'nodes',
    'mate',
  ].map(valueOf);
  const share =
    left === undefined
      ? (valueOf('wtime') ?? valueOf('btime') ?? Infinity) / MOVES_AHEAD
      : Math.min(left / (moves || MOVES_AHEAD) + 0.75 * increment, 0.6 * left - OVERHEAD);
  const milliseconds = Math.min(
    share,
    fixed === undefined ? Infinity : fixed - Math.min(OVERHEAD, fixed / 10),
  );
  const isLimited = [valueOf('wtime'), valueOf('btime'), fixed, depth, nodes, mate].some(
    (limit) => limit !== undefined,
  );
  const waits = !isLimited || words.includes('infinite') || words.includes('ponder');
  const deepest = depth ?? (mate === undefined ? undefined : 4 * mate);
  return waits
    ? { milliseconds: Infinity, waits }
    : { milliseconds, depth: deepest === 0 ? 1 : deepest, nodes, waits };
}
