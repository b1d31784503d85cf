#!/usr/bin/env node
import { CommanderError } from 'commander';
import { PlayoutError } from '../runtime/machine/playout-error.ts';
import { commandTable } from './command-table.ts';
import { FAULT, MISUSE, RulesError } from './exit.ts';
import { printJson, report } from './terminal.ts';

// A reader such as `head` may stop listening, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') report(`playout: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? process.exitCode : FAULT);
});

let wantsJson = false;
const playout = commandTable().hook('preAction', (_, command) => {
  wantsJson = command.opts().json === true;
});

try {
  await playout.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : error.code === 'commander.invalidArgument' ? FAULT : MISUSE;
  } else if (error instanceof PlayoutError) {
    report(`playout: ${error.message}`);
    if (wantsJson)
      printJson({ error: error.message, diagnostics: error instanceof RulesError ? error.diagnostics : [] });
    process.exitCode = FAULT;
  } else throw error;
}
