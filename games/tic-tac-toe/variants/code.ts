export { default } from '../code.ts';
