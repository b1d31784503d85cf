export * as board from './board/index.ts';
export * as pieces from './pieces/index.ts';
export * as turns from './turns/index.ts';
export * as outcome from './outcome/index.ts';
export * as chance from './chance/index.ts';
export * as history from './history/index.ts';
export * as sight from './sight/index.ts';
export * as moves from './moves/index.ts';
