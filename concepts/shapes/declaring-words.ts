import type { Vector } from '../../charts/model/board.ts';
import { WORD } from '../../charts/model/model.ts';
import { append, listed } from '../../charts/model/names.ts';
import { OUTLINE, outlineOf, POSE } from '../../charts/model/shapes.ts';
import { declare, readAs, type Declaring } from '../../grammar/declare/declaring.ts';
import { form, wordings } from '../../grammar/parse/readings.ts';
import { newName } from '../../grammar/parse/words.ts';
import { plural, singular } from '../../grammar/text/inflection.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import { wording } from '../wording.ts';

interface Freedom {
  turns: boolean;
  flips: boolean;
}

function outlinesOf(cells: Vector[], { turns, flips }: Freedom): string[] {
  const poses = [cells];
  for (let turn = 0; turn < (turns ? 3 : 0); turn++) poses.push(poses[turn].map(([x, y]) => [y, -x]));
  const flipped = flips ? poses.map((pose) => pose.map(([x, y]): Vector => [-x, y])) : [];
  return [...new Set([...poses, ...flipped].map(outlineOf))];
}

/** The cells of each letter, in the order in which the letters first come. */
function drawnIn({ sentence, span }: Declaring): Map<string, Vector[]> {
  const drawn = new Map<string, Vector[]>();
  for (const [row, tokens] of (sentence.diagram ?? []).entries())
    for (const [column, sign] of tokens.flatMap(({ text }) => Array.from(text)).entries()) {
      if (/\p{L}/u.test(sign)) append(drawn, sign.toUpperCase(), [column, -row]);
      else if (sign !== '.')
        throw new Mistake(
          'syntax',
          span,
          `"${sign}" has no meaning in this diagram. Draw each shape in a letter of its own, and a gap as ".".`,
        );
    }
  if (drawn.size > 0) return drawn;
  throw new Mistake(
    'syntax',
    span,
    'Put a colon after "diagram", then draw each shape in a letter of its own.',
  );
}

function declareShapes(context: Declaring, written: string, freedom: Freedom): void {
  const { builder, span } = context;
  const { board } = builder.model;
  if (board?.shape !== 'grid' || board.cells)
    throw new Mistake('mismatch', span, 'Shapes lie on a grid: "The board is a grid of 8 by 8 Squares."');
  if (builder.classNamed(POSE))
    throw new Mistake('ambiguous', span, 'A game has one set of shapes. Draw them all in one diagram.');
  const [shapes, poses] = [singular(written), POSE].map((name) => builder.addClass(name, span, true));
  const [wholes, outlines]: Record<string, string>[] = [{}, {}];
  for (const [letter, cells] of drawnIn(context)) {
    const shape = builder.addObject(`${shapes.name}${letter}`, shapes, span);
    for (const [index, outline] of outlinesOf(cells, freedom).entries()) {
      const pose = builder.addObject(`${shape}${index + 1}`, poses, span);
      [wholes[pose], outlines[pose]] = [shape, outline];
    }
  }
  builder.addProperty(poses, shapes.name, span, { declared: true, type: shapes.name, initials: wholes });
  builder.addProperty(poses, 'outline', span, {
    id: OUTLINE,
    declared: true,
    type: WORD,
    initials: outlines,
  });
  readAs(
    context,
    `the ${plural(shapes.name)} are ${listed(shapes.objects)}, which have ${poses.objects.length} Poses`,
  );
}

const freedom = wordings<Freedom>({
  '': { turns: false, flips: false },
  ', which can|may be turned|rotated ,': { turns: true, flips: false },
  ', which can|may be turned|rotated and|or flipped ,': { turns: true, flips: true },
});

export const SHAPE_DECLARATION = wording(
  'declaration',
  'shaped',
  '`The Tiles, which can be turned and flipped, are shaped as in this diagram:` draws each in a letter of its own. Each way round is a Pose.',
  form`the ${newName} ${freedom} are shaped as in this diagram`(
    ([written, found]) => declare('sets', (context) => declareShapes(context, written, found)),
    -1,
  ),
);
