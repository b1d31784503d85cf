import { EnglishDraughtsEngineFactory, type EnglishDraughtsEngine } from 'rapid-draughts/english';

export function rapidDraughtsPerft(
  depth: number,
  engine: EnglishDraughtsEngine = EnglishDraughtsEngineFactory.setup(),
): number {
  if (depth === 1) return engine.moves.length;
  let count = 0;
  for (const move of engine.moves) {
    const next = engine.clone();
    next.move(move);
    count += rapidDraughtsPerft(depth - 1, next);
  }
  return count;
}
