export { code } from './code.ts';
export { words } from './words.ts';
