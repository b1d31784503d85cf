import { InvalidArgumentError, type Command } from 'commander';
import type { Value } from '../index.ts';

/** The options of every command that takes a program. */
export interface ProgramOptions {
  without?: string[];
  position?: string;
  set?: Record<string, Value>;
  seed?: number;
  host?: string;
  json?: boolean;
}

export function withProgramOptions(command: Command): Command {
  return command
    .option('--without <name>', 'leave out a rule or a section (repeatable)', addName)
    .option('--position <text>', 'start from a position')
    .option('--set <name=value>', 'change a setting (repeatable)', addSetting)
    .option('--seed <n>', 'fix chance and the random strategy', wholeNumber(2 ** 32 - 1))
    .option('--host <file>', 'load host methods from a JavaScript or TypeScript module');
}

/** A reader for an option's value from `least` to `most`. */
export function wholeNumber(most: number, least = 0): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** A reader for an option's value above 0 and up to `most`, which may have decimals. */
export function positiveNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^\d*\.?\d+$/.test(text) && Number(text) > 0 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number above 0 and at most ${most}.`);
  };
}

export function addName(name: string, names: string[] = []): string[] {
  return [...names, name];
}

function addSetting(text: string, settings: Record<string, Value> = {}): Record<string, Value> {
  const [, name, value] = /^([^=]*)=(.*)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  if (!name || !value) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...settings, [name]: settingValue(value) };
}

export function settingValue(text: string): Value {
  if (/^[-+]?(\d+(\.\d*)?|\.\d+)$/.test(text)) return Number(text);
  return /^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : text;
}
