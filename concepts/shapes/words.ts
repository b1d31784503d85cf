import { PIECE_KIND } from '../../charts/model/model.ts';
import {
  and,
  constant,
  equal,
  exists,
  not,
  property,
  type Formula,
  type Term,
} from '../../charts/model/query.ts';
import { POSE } from '../../charts/model/shapes.ts';
import { bindObject } from '../../grammar/bind/phrases.ts';
import { needPieces } from '../../grammar/bind/places.ts';
import { phrases } from '../../grammar/parse/conditions.ts';
import { costing, form, rule, type Reader } from '../../grammar/parse/readings.ts';
import { COST } from '../../grammar/parse/words.ts';
import { ofSquares, squareOf } from '../board/subjects.ts';
import { relation, wording, type ConceptWords } from '../wording.ts';
import { SHAPE_DECLARATION } from './declaring-words.ts';

const { atom } = phrases;

function withShapes<Value>(build: () => Reader<Value>): Reader<Value> {
  const reader = costing(
    2 * COST.builtIn,
    rule<Value>(() => [build()]),
  );
  return (input, at) =>
    input.vocabulary.nouns.has(POSE) && input.vocabulary.parts.has('outline') ? reader(input, at) : [];
}

function covers(pose: Term, anchor: Term, square: Term): Formula {
  return { kind: 'covers', pose, anchor, square };
}

export const words: ConceptWords<'covers'> = {
  title: 'Shapes',
  needs: 'board',
  wordings: [
    { ...SHAPE_DECLARATION, role: 'keyword' },
    wording(
      'place',
      'under',
      '`T is under P at S`: the Pose covers T when its first cell, the leftmost of its lowest row, is on S.',
      withShapes(() =>
        form`under ${atom} at|on ${atom}`(([pose, anchor], at) =>
          relation(at, [pose, anchor], (scope, subject, box) => {
            const [square, laid] = [squareOf(scope, subject), bindObject(scope, pose, POSE, box)];
            ofSquares(scope, anchor, box, (first) => covers(laid, first, square));
          }),
        ),
      ),
    ),
    wording(
      'verbal',
      'fits at',
      '`P fits at S`: it lies wholly on the board, and on empty Squares.',
      withShapes(() =>
        form`fit~ at|on ${atom}`(([anchor], at) =>
          relation(at, anchor, (scope, subject, box) => {
            needPieces(scope, at);
            const pose = scope.expect(subject.term, POSE, subject.at);
            const { name } = scope.builder.squares();
            const square = scope.variable(`the ${name}`, name);
            const isTaken = not(equal(property(square, PIECE_KIND), constant(null)));
            ofSquares(scope, anchor, box, (first) =>
              and(
                covers(pose, first, first),
                not(exists([square], and(covers(pose, first, square), isTaken))),
              ),
            );
          }),
        ),
      ),
    ),
  ],
  relations: {
    covers: (say, { pose, anchor, square }) =>
      `${say.term(square)} is under ${say.term(pose)} at ${say.term(anchor)}`,
  },
  measures: {},
  verbs: {},
};
