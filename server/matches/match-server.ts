import type { IncomingMessage } from 'node:http';
import { WebSocketServer } from 'ws';
import { SOCKET_URL } from '../../protocols/match/requests.ts';
import { isFromOwnPage, listen, siteRoutes, siteServer, type Reach } from '../site-server.ts';
import { attend } from './attend.ts';
import { Hall, type Offering } from './hall.ts';
import type { MatchLimits } from './limits.ts';
import { MatchError } from './match-error.ts';
import { Referees } from './referees.ts';
import { SaveFolder } from './save-folder.ts';

export interface MatchServerOptions extends Reach {
  /** The folder of the built page. */
  site: string;
  port: number;
  saves: string;
  offerings: Offering[];
  /** The script of a referee's thread. */
  refereeScript: URL;
  limits: MatchLimits;
  /** Takes what the server's owner should know, which may include what players must not. */
  report(text: string): void;
  /** Ends the process, since the saves are no longer this server's to write. */
  giveUp: (reason: string) => never;
}

const SWEEP_MS = 5000;

/** Hosts matches and serves their page. Gives its URL. */
export async function serveMatches(options: MatchServerOptions): Promise<string> {
  const { site, port, saves, offerings, refereeScript, limits } = options;
  const server = siteServer(siteRoutes(site, 'match.html'), options);
  // The port comes first, since its refusal takes no waiting.
  const url = await listen(server, port, options.address);
  server.unref();
  const folder = await SaveFolder.open(saves, options.giveUp);
  const offered = offerings.map(({ rules, bundled, hostFile }) => ({ ...rules, bundled, hostFile }));
  const hall = new Hall(
    {
      folder,
      limits,
      referees: new Referees(refereeScript, limits, offered),
      thinkers: new Referees(refereeScript, limits, offered),
      hostFileOf: (game) => offerings.find(({ name }) => name === game)?.hostFile,
      log: (match, error) => options.report(`${folder.pathOf(match)}: ${accountOf(error)}`),
    },
    offerings,
  );
  setInterval(() => void hall.sweep(), SWEEP_MS);

  const byAddress = new Map<string, number>();
  const statusFor = (request: IncomingMessage): number => {
    const { remoteAddress = '' } = request.socket;
    const isLoopback = /^(::1$|(::ffff:)?127\.)/.test(remoteAddress);
    if (!isFromOwnPage(request, options)) return 403;
    if (!isLoopback && (byAddress.get(remoteAddress) ?? 0) >= limits.connectionsPerAddress) return 429;
    return sockets.clients.size >= limits.connections ? 503 : 101;
  };
  const sockets: WebSocketServer = new WebSocketServer({
    server: server.ref(),
    path: `/${SOCKET_URL}`,
    maxPayload: limits.requestBytes,
    verifyClient: ({ req }, accept) => {
      const status = statusFor(req);
      accept(status === 101, status);
    },
  });
  sockets.on('error', (error) => options.report(String(error)));
  sockets.on('connection', (socket, { socket: { remoteAddress = '' } }) => {
    const count = (step: number): void => {
      const open = (byAddress.get(remoteAddress) ?? 0) + step;
      if (open > 0) byAddress.set(remoteAddress, open);
      else byAddress.delete(remoteAddress);
    };
    count(1);
    attend(
      socket.on('close', () => count(-1)),
      hall,
      limits,
    );
  });
  return url;
}

function accountOf(error: unknown): string {
  return error instanceof MatchError ? `${error.message} ${String(error.cause)}` : String(error);
}
