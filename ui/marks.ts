import type { Scene } from '../protocols/session.ts';
import { questionsOf, type Choices, type Draft } from './orders.ts';
import { latestMessages } from './panels.ts';
import { meantBy, nextSquares, targetsOf } from './picking.ts';

/** The Squares to pick out, by the reason. */
export type Marks = Record<
  'selected' | 'target' | 'playable' | 'last' | 'told' | 'refused' | 'lit' | 'related' | 'reach' | 'winning',
  ReadonlySet<string>
>;

/** What the player can do, and how far they have got. */
export interface Hand {
  choices: Choices;
  selection: string[];
  draft: Draft;
  /** The answers to the draft's last question that would work, if not all would. */
  working?: readonly unknown[];
}

type HandMarks = Pick<Marks, 'selected' | 'target' | 'playable'>;

function handMarks(scene: Scene, { choices: { events, figures }, selection, draft }: Hand): HandMarks {
  const squares = scene.view.board?.squares ?? [];
  const covering = (values: readonly unknown[]): string[] => {
    const wanted = new Set<unknown>(values.filter((value) => value !== undefined));
    return squares
      .filter(({ name, token }) => wanted.has(name) || wanted.has(token?.part?.figure?.name))
      .map(({ name }) => name);
  };
  const selected = new Set([
    ...selection,
    ...covering([draft.figure, ...(draft.picked ?? []).map((role) => draft.offers?.[0].args[role][0])]),
  ]);
  const question = questionsOf(scene.model, draft).at(0);
  if (question) {
    const answers = covering(question.values);
    // To mark every Square would say nothing, and have each of them drawn again.
    const upTo = (most: number): Set<string> => new Set(answers.length <= most ? answers : []);
    return { selected, target: upTo(squares.length / 2), playable: upTo(squares.length - 1) };
  }
  const target = targetsOf(scene, events, selection);
  const starts = nextSquares(events, []);
  const leading = squares.map(({ name }) => name).filter((name) => starts.has(meantBy(scene, events, name)));
  return { selected, target, playable: new Set([...starts, ...leading, ...target, ...covering(figures)]) };
}

/** With no hand, nothing can be played. */
export function marksOf(scene: Scene, hand: Hand | undefined): Omit<Marks, 'refused' | 'lit' | 'related'> {
  const none = new Set<string>();
  return {
    ...(hand ? handMarks(scene, hand) : { selected: none, target: none, playable: none }),
    reach: new Set(hand?.working?.map(String)),
    winning: new Set(scene.view.ending?.line),
    last: new Set(scene.view.lastMove),
    told: new Set(latestMessages(scene).flatMap(({ squares }) => squares)),
  };
}
