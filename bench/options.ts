import { Command } from 'commander';

const command = new Command('npm run bench --')
  .argument('[keys...]', 'the rows to run (default: all)')
  .option('--quick', 'one short round, to see that each row works')
  .option('--cpu', 'time work within a process by its CPU time, which suits a busy machine')
  .option('--strict', 'exit with 1 if a target is missed')
  .option('--rbg <file>', "RBG's figures on this machine, as JSON")
  .option('--games <n>', 'how many games each match of a bot has', Number)
  .parse();

export const keys = command.args;
export const options = command.opts<{
  quick?: boolean;
  cpu?: boolean;
  strict?: boolean;
  games?: number;
  rbg?: string;
}>();
