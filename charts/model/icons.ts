/** What a rule file may say that something "looks like". The board has a drawing for each. */
export const ICON_NAMES = [
  'chess king',
  'chess queen',
  'chess rook',
  'chess bishop',
  'chess knight',
  'chess pawn',
  'cross',
  'ring',
  'disc',
  'crowned disc',
  'star',
  'crown',
  'flag',
  'square',
  'triangle',
  'diamond',
  'hexagon',
  'heart',
  'shield',
  'rock',
  'mine',
  'fort',
  'burst',
] as const;

export type IconName = (typeof ICON_NAMES)[number];

/** Whether what something "looks like" is meant as the name of an icon. Anything else, such as "Spy" or "王", is written on it. */
export function namesIcon(look: string): boolean {
  return /^(?:[a-z][a-z\d ]{2,})?$/.test(look) || ICON_NAMES.some((name) => name === look.toLowerCase());
}
