/** A number, a truth value, the name of an object or of a plain value such as "open", or nothing. */
export type Value = string | number | boolean | null;

/** `NUMBER`, `TRUTH`, `WORD`, or the name of a class. */
export type ValueType = string;
export const NUMBER = '#number';
export const TRUTH = '#truth';
/** Any name: an object or a plain value. */
export const WORD = '#word';

/** The built-in classes and objects. */
export const PLAYER = 'player';
export const KIND = 'kind';
export const DIRECTION = 'direction';
export const GAME = 'game';
export const USER = 'user';
export const SYSTEM = 'system';
