import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { bundled } from '../../games/index.ts';
import { compileToPlay, PlayoutError, type Program } from '../../index.ts';
import { DEFAULT_PORT } from '../../protocols/match/requests.ts';
import type { Offering } from '../../server/matches/hall.ts';
import { MATCH_LIMITS } from '../../server/matches/limits.ts';
import { serveMatches } from '../../server/matches/match-server.ts';
import { FAULT } from '../exit.ts';
import { loadProgram } from '../load-program.ts';
import type { ProgramOptions } from '../options.ts';
import { bundledIn, nameOf, titleOf } from '../read-sources.ts';
import { showPage, siteFolder } from '../show-page.ts';
import { report } from '../terminal.ts';

interface ServeOptions extends ProgramOptions {
  port?: number;
  saves: string;
  also?: string[];
  listen?: string;
  origin?: string[];
  maxMatches?: number;
  ruleSeconds?: number;
}

export default async function serve(names: string[], options: ServeOptions): Promise<void> {
  const { port = DEFAULT_PORT, saves, listen: address, origin = [] } = options;
  const { maxMatches: matches = MATCH_LIMITS.matches, ruleSeconds = MATCH_LIMITS.secondsPerMove } = options;
  if (address !== undefined && !isIP(address))
    throw new PlayoutError('--listen takes an IP address of this machine, or 0.0.0.0 for all of them.');
  const origins = origin.map(originOf);
  const offerings = await offeringsOf(names, options);
  // A log that can no longer be written is no reason to end the matches.
  process.stderr.on('error', () => {});
  const url = await serveMatches({
    site: siteFolder(),
    refereeScript: new URL('cli/referee-thread.js', import.meta.resolve('playout')),
    limits: { ...MATCH_LIMITS, matches, secondsPerMove: ruleSeconds },
    port,
    address,
    origins,
    saves,
    offerings,
    report,
    giveUp: (reason) => {
      report(`playout: ${reason}`);
      process.exit(FAULT);
    },
  });
  report(`Hosting ${offerings.map(({ name }) => name).join(', ')}. Games are saved in ${resolve(saves)}.`);
  await showPage(url, false);
}

function originOf(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new PlayoutError(
    `--origin takes the page's address, such as https://games.example, and not "${text}".`,
  );
}

/** PROGRAM… is one program, as it is everywhere, except that each further bundled name begins another. */
function programsIn(names: string[]): string[][] {
  const programs: string[][] = [];
  for (const name of names) {
    const last = programs.at(-1);
    if (last && !(bundled.has(name) && bundledIn(last))) last.push(name);
    else programs.push([name]);
  }
  return programs;
}

async function offeringsOf(names: string[], options: ServeOptions): Promise<Offering[]> {
  const { without, set, position, host, seed, also = [] } = options;
  const programs = programsIn(names);
  if (programs.length !== 1 && (without ?? set ?? position ?? host) !== undefined)
    throw new PlayoutError(
      '--without, --set, --position and --host are for one program. Name just that, and add others with --also.',
    );
  const offerings = new Map<string, Offering>();
  if (programs.length === 0) {
    for (const [name, { sources, host: methods }] of bundled) {
      const { program } = compileToPlay(sources, { host: methods });
      if (program && program.model.players.length >= 2)
        offerings.set(name, offeringOf([name], program, { seed }));
    }
  }
  for (const [index, words] of [...programs, ...also.map((name) => [name])].entries()) {
    const own = index < programs.length ? options : { seed };
    const offering = offeringOf(words, await loadProgram(words, own), own);
    if (offerings.has(offering.name))
      throw new PlayoutError(`Two of the games are called "${offering.name}".`);
    offerings.set(offering.name, offering);
  }
  return [...offerings.values()];
}

function offeringOf(names: string[], program: Program, options: ProgramOptions): Offering {
  const { without = [], set = {}, position, seed, host } = options;
  const { players, properties } = program.model;
  const title = titleOf(names);
  if (players.length < 2)
    throw new PlayoutError(
      `A match needs rules for at least two players, and ${title} has ${players.length || 'none'}.`,
    );
  // A bad position ends the command, rather than every match.
  if (position !== undefined) program.start({ position, seed });
  return {
    name: names.map(nameOf).join('+'),
    title,
    players,
    settings: Object.fromEntries(
      properties.filter(({ setting }) => setting).map(({ name, initial }) => [name, initial]),
    ),
    rules: { sources: [...program.sources], without, settings: set, position },
    bundled: bundledIn(names),
    hostFile: host && resolve(host),
    seed,
  };
}
