const FIGURINES: Record<string, string> = { '♔♚': 'K', '♕♛': 'Q', '♖♜': 'R', '♗♝': 'B', '♘♞': 'N', '♙♟': '' };

function letterFor(figurine: string): string {
  return Object.entries(FIGURINES).find(([both]) => both.includes(figurine))?.[1] ?? '';
}

/** The move without its number, its check sign, its annotation or "e.p.", and with plain letters and hyphens. */
export function bare(text: string): string {
  const move = text
    .replace(/[‐‑–—]/g, '-')
    .replace(/×/g, 'x')
    .replace(/[♔-♟]/g, letterFor)
    .replace(/^\d*[.…]+\s*/, '')
    .replace(/(?:[^\p{L}\d)]|e\.?p){1,10}$/iu, '');
  // Typed all in capitals, a B before a digit is a file and any other is a bishop.
  return move === move.toUpperCase() ? move.toLowerCase().replace(/^b(?=\D)/, 'B') : move;
}
