/** The public names. Each is in the manual; what only our own folders need is in internal.ts. */

export { compile } from './api/compile.ts';
export { compileToPlay } from './api/compile-to-play.ts';
export { Program, type Compiled, type CompileOptions } from './api/program.ts';
export { readSave, restore } from './api/restore.ts';
export { carryOver } from './api/carry-over.ts';
export { fromProgram, type ActorInput, type ActorOutput } from './api/actor.ts';
export { RealTime, type Clock } from './api/real-time.ts';
export { chartToEnglish } from './api/english.ts';
export { ReadingMemory } from './grammar/parse/reading-memory.ts';
export type { Source } from './grammar/text/sentences.ts';

export type { PlayInput } from './runtime/game/inputs.ts';
export { Game, type SeenGame, type StartOptions } from './runtime/game/game.ts';
export type { SavedGame } from './runtime/game/saved-game.ts';
export type {
  Choice,
  EventInput,
  GameEvent,
  Move,
  Outcome,
  Played,
  Refusal,
  RefusalKind,
  Result,
  TraceEntry,
} from './runtime/game/events.ts';
export { ELAPSE } from './runtime/game/events.ts';
export type { Notation } from './runtime/game/notation.ts';
export type { ExampleResult } from './runtime/game/examples.ts';
export { hostMethod, type Host, type HostCall, type HostMethod } from './runtime/game/host.ts';
export type { LiveCopy, Step, Superstep } from './runtime/view/inspection.ts';
export { PlayoutError } from './runtime/machine/playout-error.ts';
export type { Optimisations } from './runtime/forms/optimisations.ts';
export type { Explorer } from './runtime/search/explorer.ts';
export { BOTS, DEFAULT_EFFORT, LEVELS, type BotName, type LevelName } from './runtime/search/bot-names.ts';
export { chooseMove, hasChance, type BotOptions } from './runtime/search/bots.ts';
export type { Thinking } from './runtime/search/best.ts';
export type { Learnt } from './runtime/search/evaluation/learnt.ts';
export { train, type TrainOptions } from './runtime/search/learning/train.ts';
export { Trainer } from './runtime/search/learning/trainer.ts';
export { playtest, sharePlaytest, type PlaytestWorker } from './runtime/search/playtest.ts';
export type { PlaytestOptions, PlaytestPlan } from './runtime/search/playtest-plan.ts';
export type { PlaytestReport } from './runtime/search/playtest-report.ts';
export {
  comparePlaytests,
  measureSkill,
  type PlaytestChanges,
  type SkillRung,
} from './runtime/search/playtest-studies.ts';
export { Playtester } from './runtime/search/playtester.ts';
export type { Tally } from './runtime/search/tally.ts';
export type { Strategy } from './runtime/game/strategies.ts';
export { UNSEEN } from './runtime/view/perspective.ts';
export type { Notice, Token, View } from './runtime/view/view.ts';

export type { Board } from './charts/model/board.ts';
export type { Difference, DiffOptions } from './runtime/search/diff/comparison.ts';
export {
  diff,
  findRun,
  reach,
  searches,
  solve,
  synthesize,
  verify,
  type VerifyOptions,
} from './api/search.ts';
export { cover, type Cover } from './api/cover.ts';
export type { Round } from './runtime/search/synthesis/duel.ts';
export type { Synthesis } from './runtime/search/synthesis/synthesizer.ts';
export type { Reach } from './runtime/search/solve/reach.ts';
export type { Solution, SolveOptions } from './runtime/search/solve/solver.ts';
export type { Limit, SearchOptions, SearchProgress } from './runtime/search/states/coverage.ts';
export type { Job } from './runtime/search/states/search.ts';
export type { Trace } from './runtime/search/states/trace.ts';
export type { Problem, Verification } from './runtime/search/verify/problems.ts';
export { playLine } from './runtime/game/event-lines.ts';

export type { Chart, Claim, Element, Specification } from './charts/model/chart.ts';
export { isError, type Diagnostic, type Fix, type Span } from './charts/model/diagnostic.ts';
export type { Analysis } from './charts/analysis/footprint.ts';
export { ICON_NAMES } from './charts/model/icons.ts';
export { LIMITS } from './charts/model/limits.ts';
export type { Fact, Looks, Model, ObjectClass, Property, Value } from './charts/model/model.ts';
export {
  GAME,
  NUMBER,
  OVER,
  PIECE_KIND,
  PIECE_OWNER,
  PLAYER,
  TRUTH,
  TURN,
  USER,
  WINNER,
  WORD,
} from './charts/model/model.ts';
export { nameKey } from './charts/model/names.ts';
export { conjuncts } from './charts/model/query.ts';
export { actionText, propertyText, valueText } from './charts/model/wording.ts';
export { elementsOf } from './charts/model/walk.ts';
export type { Formula, Message, Term } from './charts/model/query.ts';

export { layOutChart, type ChartLayout } from './charts/draw/chart-layout.ts';
export { chartSvg, type Cut } from './charts/draw/chart-svg.ts';
export { EDGE_KINDS, type GraphEdge } from './charts/graph/edge-list.ts';
export { GraphError } from './charts/graph/graph-error.ts';
export { layOutGraph, type GraphLayout } from './charts/graph/graph-layout.ts';
export {
  graphSvg,
  MEANINGS as GRAPH_MEANINGS,
  sampleSvg,
  selectableGraphSvg,
  wiresTouching,
} from './charts/graph/graph-svg.ts';
export { foldClusters, neighbourhood } from './charts/graph/excerpts.ts';
export { usesOf, type Uses } from './charts/graph/uses.ts';
export { enclosing, oneLine, type Box, type Point } from './charts/draw/text.ts';
export { graphDot, graphMermaid } from './charts/graph/graph-text.ts';
export {
  dependencyGraph,
  relationsTo,
  type DependencyGraph,
  type GraphNode,
  type GraphOptions,
  type Relation,
} from './charts/graph/graph.ts';

export { explain, LanguageService, type Hover } from './api/service.ts';
export type { Completion } from './grammar/service/completion.ts';
export type { SentenceReading } from './grammar/service/read-back.ts';
export { ROLES, type Role } from './grammar/service/roles.ts';
