import { Command, Option } from 'commander';
import { description, version } from '../package.json';
import { bundledHelp } from './bundled-help.ts';
import { addName, positiveNumber, wholeNumber, withProgramOptions } from './options.ts';
import { printable } from './terminal.ts';

const PROGRAM = 'bundled names, .lsc files and folders of them';
const LEARNT = 'what "playout train" wrote, for the bot "best" (default: beside the rules)';

/** A command's module is loaded only when it runs, so that each starts as fast as it can. */
function lazily<Names, Options>(
  load: () => Promise<{ default: (names: Names, options: Options) => Promise<void> }>,
): (names: Names, options: Options) => Promise<void> {
  return async (names, options) => (await load()).default(names, options);
}

function strategyOption(...more: string[]): Option {
  return new Option('--strategy <name>', 'how the next message is chosen')
    .choices(['oldest', 'random', 'smart', ...more, 'synthesized'])
    .default('oldest');
}

export function commandTable(): Command {
  const playout = new Command('playout')
    .description(description)
    .version(version)
    .addHelpText('after', bundledHelp)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printable(text)) });

  /** A command that takes PROGRAM… and its options. */
  const command = (name: string, does: string): Command =>
    withProgramOptions(playout.command(name).description(does).argument('<program...>', PROGRAM)).option(
      '--json',
      'write the result as one JSON value',
    );

  withProgramOptions(playout.command('open').description('write and play a program in the browser'))
    .argument('[program...]', PROGRAM, ['chess'])
    .option('--port <n>', 'the port to listen on (default: a free one)', wholeNumber(65_535))
    .option('--no-browser', 'only print the URL')
    .action(lazily(() => import('./commands/open.ts')));

  playout
    .command('new')
    .description('start a game of your own')
    .argument('<name>', 'the folder to make')
    .option('--from <game>', 'copy a bundled game, instead of a small one')
    .addHelpText('after', bundledHelp)
    .action(lazily(() => import('./commands/new.ts')));

  command('check', 'report mistakes in the rules, and show their model')
    .option('--code', 'print the JavaScript that the rules compile to, instead of the model')
    .option('--upgrade', 'also warn of each sentence that version 0.1 read in another way, and reword it')
    .action(lazily(() => import('./commands/check.ts')));

  command('explain', 'show how each sentence was understood')
    .option('--name <name>', 'only the sentence with this label, or file and line; or only this section')
    .action(lazily(() => import('./commands/explain.ts')));

  command('run', 'play events from standard input, one a line')
    .addOption(strategyOption('interactive'))
    .option('--strict', 'exit with 1 if any line was refused')
    .action(lazily(() => import('./commands/run.ts')));

  command('graph', 'show how the rules depend on each other')
    .addOption(
      new Option('--format <name>', 'how the graph is written')
        .choices(['svg', 'dot', 'mermaid'])
        .default('svg'),
    )
    .addOption(
      new Option('--group <by>', 'what makes a cluster')
        .choices(['communities', 'sections'])
        .default('communities'),
    )
    .option('--ignore-arguments', 'let messages meet whatever their arguments')
    .option('--select <name>', 'colour one rule and its neighbours')
    .action(lazily(() => import('./commands/graph.ts')));

  command('chart', 'draw one rule as a live sequence chart, in SVG')
    .requiredOption('--name <name>', "the rule's label, or else its file and line")
    .action(lazily(() => import('./commands/chart.ts')));

  command('test', "run the program's example scenarios")
    .addOption(strategyOption())
    .option('--write <file>', 'instead, write examples that fire every rule to a new file')
    .action(lazily(() => import('./commands/test.ts')));

  command('diff', 'find where a further file, or leaving out a rule, changes the game')
    .usage('<program...> (--with <file> | --without <name>) [options]')
    .option('--with <file>', 'the rules to add (repeatable)', addName)
    .option('--games <n>', 'the random games to play (default: 1000)', wholeNumber(1e9, 1))
    .option('--seconds <n>', 'the longest time to search (default: 10)', positiveNumber(1e6))
    .action(lazily(() => import('./commands/diff.ts')));

  command('perft', 'count the move sequences of one length')
    .requiredOption('--depth <n>', 'the number of moves', wholeNumber(1000))
    .option('--divide', 'also give the count after each first move')
    .action(lazily(() => import('./commands/perft.ts')));

  command('playtest', 'play many games, and report on their balance, their length and unused rules')
    .option('--games <n>', 'how many (default: 1000; with best, 100)', wholeNumber(1e9, 1))
    .option('--workers <n>', 'how many threads play them (default: one a core, up to 8)', wholeNumber(64, 1))
    .option(
      '--bot <[player=]name>',
      'random (the default), mcts or best, for all or for one player (repeatable)',
      addName,
    )
    .option(
      '--effort <n>',
      "how much a bot thinks for each move: mcts's playouts (default: 500)",
      wholeNumber(1e6, 1),
    )
    .option(
      '--max-moves <n>',
      'leave a game unfinished after so many (default: 10000; with a searching bot, 1000)',
      wholeNumber(1e6, 1),
    )
    .option('--learnt <file>', LEARNT)
    .option('--skill', 'also play stronger bots against weaker ones')
    .option('--with <file>', 'also play the game with these rules added, and compare (repeatable)', addName)
    .action(lazily(() => import('./commands/playtest.ts')));

  command('train', 'learn a game by self-play, for the bot "best"')
    .option('--seconds <n>', 'how long (default: 60, or no limit with --games)', positiveNumber(1e6))
    .option('--games <n>', 'how many games; the same number gives the same result', wholeNumber(1e9, 1))
    .option('--fresh', 'start from nothing, and not from what is kept or shipped')
    .option('--learnt <file>', 'where to keep it (default: beside the rules)')
    .action(lazily(() => import('./commands/train.ts')));

  withProgramOptions(
    playout.command('uci').description('be a chess engine, by UCI on standard input and output'),
  )
    .argument('[program...]', PROGRAM, ['chess'])
    .option('--learnt <file>', LEARNT)
    .action(lazily(() => import('./commands/uci.ts')));

  playout
    .command('gtp')
    .description('play Go by GTP on standard input and output')
    .addOption(
      new Option('--bot <name>', 'who chooses the moves').choices(['reference', 'best']).default('reference'),
    )
    .option('--playouts <n>', 'the playouts for each move', wholeNumber(1e9, 1), 1000)
    .option('--seed <n>', 'fix its random choices', wholeNumber(2 ** 32 - 1))
    .option('--rules <name>', 'the rule set, such as Japanese, which has simple ko (default: basic)')
    .option('--without <name>', 'leave out a rule or a section, such as Superko (repeatable)', addName)
    .action(async (options) => (await import('./commands/gtp.ts')).default(options));

  withProgramOptions(playout.command('grt').description('be a GRT board, on standard input and output'))
    .argument('<program...>', PROGRAM)
    .action(lazily(() => import('./commands/grt.ts')));

  playout
    .command('regress')
    .description('show a GRT board in the browser, or replay a suite against it')
    .usage('[options] [suite] -- <command...>')
    .argument('[words...]', "a suite to replay, if any; then -- and the board's command")
    .option('--record <file>', 'write the exchange to a new suite')
    .option('--timeout <seconds>', 'how long to wait for each reply', positiveNumber(86_400), 10)
    .option('--port <n>', 'the port to listen on (default: a free one)', wholeNumber(65_535))
    .option('--no-browser', 'only print the URL')
    .option('--json', 'write the result of a replay as one JSON value')
    .action(async (words, options, self) =>
      (await import('./commands/regress.ts')).default(words, options, self),
    );

  command('replay', 'play a PGN, SGF or saved game through the rules')
    .usage('[options] <program...> <file>')
    .addOption(
      new Option('--export <format>', 'write the games again, in place of the report')
        .choices(['pgn', 'sgf', 'save'])
        .conflicts('json'),
    )
    .action(lazily(() => import('./commands/replay.ts')));

  withProgramOptions(playout.command('serve').description('host two-player matches, and serve their page'))
    .argument('[program...]', `${PROGRAM} (default: every bundled game)`)
    .option('--also <program>', 'host one more game (repeatable)', addName)
    .option('--port <n>', 'the port to listen on (default: 7529)', wholeNumber(65_535))
    .option('--saves <dir>', 'the folder of the saved games', 'playout-saves')
    .option('--listen <address>', 'listen on this IP address instead of loopback')
    .option('--origin <url>', 'a further address at which the page is found (repeatable)', addName)
    .option('--max-matches <n>', 'how many may be unfinished (default: 5000)', wholeNumber(100_000))
    .option(
      '--rule-seconds <n>',
      'how long the rules may take over a move (default: 10)',
      positiveNumber(3600),
    )
    .action(lazily(() => import('./commands/serve.ts')));

  playout
    .command('client')
    .description('play a match in the terminal')
    .argument('[url]', "the server's address (default: http://127.0.0.1:7529/)")
    .option('--name <name>', 'your name, which is otherwise asked for')
    .action(lazily(() => import('./commands/client.ts')));

  /** A command that searches the reachable states. */
  const searching = (name: string, does: string): Command =>
    command(name, does)
      .option('--depth <n>', 'the longest run, in events (default: 10000)', wholeNumber(1e9))
      .option(
        '--states <n>',
        'the most states (default: 2000000, or no bound with --depth)',
        wholeNumber(1e9, 1),
      )
      .option('--memory <megabytes>', 'the most memory for the states (default: 1024)', wholeNumber(8192, 1))
      .option('--seconds <n>', 'the longest time to search', positiveNumber(1e6))
      .option(
        '--tick <seconds>',
        'the step by which time passes (default: from the waits)',
        positiveNumber(1e9),
      );
  const allOrders = (): Option =>
    new Option('--all-orders', 'try every order in which the system may send its messages');

  searching('verify', 'look for faults in every reachable state')
    .addOption(allOrders().conflicts('strategy'))
    .addOption(strategyOption())
    .action(lazily(() => import('./commands/verify.ts')));

  searching('synthesize', 'find whether the system can always meet its requirements, and how')
    .addOption(
      new Option('--play', "if it cannot, make the system's choices against the environment").conflicts(
        'json',
      ),
    )
    .action(lazily(() => import('./commands/synthesize.ts')));

  searching('solve', 'find who wins with perfect play, or a run to a position')
    .addOption(allOrders())
    .addOption(
      new Option('--reach <position>', 'ask whether play can lead to a position').conflicts('example'),
    )
    .option('--example <name>', 'find a run that satisfies an example scenario')
    .action(lazily(() => import('./commands/solve.ts')));

  playout
    .command('lsp')
    .description('serve an editor by the language server protocol, on standard input and output')
    // Many clients add these two to any server's command line.
    .addOption(new Option('--stdio').hideHelp())
    .addOption(new Option('--clientProcessId <n>').hideHelp())
    .action(lazily(() => import('./commands/lsp.ts')));

  return playout;
}
