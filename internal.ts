/** What our own games, pages, servers and commands need beyond index.ts. The package does not export it. */

export { blamingCharts, savedProgram } from './api/saved-rules.ts';
export { Editions } from './api/earlier-meaning.ts';
export type { SavedRules } from './runtime/game/saved-game.ts';
export { amendedFacts } from './runtime/game/amendment.ts';
export { AMEND, BY_RECORD } from './runtime/game/events.ts';
export type { PlaytestOutline } from './runtime/search/playtest-plan.ts';
export type { Rate } from './runtime/search/playtest-report.ts';
export type { PartView, SquareView } from './runtime/view/view.ts';
export type { Prospect } from './runtime/search/solve/solver.ts';
export type { Coverage } from './runtime/search/states/coverage.ts';
export type { ClaimVerdict, ProblemKind } from './runtime/search/verify/problems.ts';
export type { ChartKind } from './charts/model/chart.ts';
export type { IconName } from './charts/model/icons.ts';
export type { Variable } from './charts/model/query.ts';
export type { EdgeKind } from './charts/graph/edge-list.ts';
export type { Size } from './charts/draw/text.ts';
export type { SentenceOutline } from './api/service.ts';
export type { Explanation } from './grammar/service/explanation.ts';
export type { RoleSpan } from './grammar/service/roles.ts';
export { factsToMatch } from './api/carry-over.ts';
export type { DiffProgress } from './runtime/search/diff/comparison.ts';
export type { ChangedOutcome } from './runtime/search/diff/difference.ts';
export { languageFor, precompile } from './api/precompile.ts';
export { fromPrecompiled } from './api/precompiled.ts';
export type { Language } from './runtime/game/engine.ts';
export { meaningOf } from './charts/model/shape.ts';
