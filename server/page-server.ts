import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, relative, sep } from 'node:path';
import { PlayoutError } from '../index.ts';
import { PROGRAM_URL, type OpenedProgram, type OpeningFailure } from '../protocols/opened-program.ts';

export interface PageServerOptions {
  /** The folder of the built page. */
  site: string;
  /** 0 takes any free port. */
  port: number;
  /** Asked on each request, so that a reload shows the author's latest rules. */
  program: () => OpenedProgram;
  /** The script of the host methods that the user named. */
  hostModule?: () => Promise<string>;
}

type Routes = Map<string, () => string | Promise<string | Buffer>>;

interface Reply {
  status: number;
  /** A file extension. */
  type: string;
  body: string | Buffer;
}

const LOOPBACK = '127.0.0.1';
const HOST_URL = 'host.js';

const CONTENT_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.json', 'application/json'],
  ['.svg', 'image/svg+xml'],
]);

const HEADERS = {
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
  // The engine compiles rules to functions, which is what 'unsafe-eval' allows.
  'Content-Security-Policy':
    "default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'",
};

/** Serves the page and its program to this machine alone, and gives its URL. */
export async function servePage(options: PageServerOptions): Promise<string> {
  const routes = routesOf(options);
  const server = createServer((request, response) => {
    void reply(request, routes).then(({ status, type, body }) => {
      const contentType = CONTENT_TYPES.get(type) ?? 'text/plain; charset=utf-8';
      response.writeHead(status, { ...HEADERS, Allow: 'GET, HEAD', 'Content-Type': contentType }).end(body);
    });
  });
  await once(server.listen(options.port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${error.code})`;
    throw new PlayoutError(`Port ${options.port} ${reason}. Choose another.`);
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

/** A request only ever picks from this table. It never becomes a path, so it cannot reach outside the site. */
function routesOf({ site, program, hostModule }: PageServerOptions): Routes {
  const routes: Routes = new Map();
  for (const entry of readdirSync(site, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) routes.set(`/${relative(site, path).replaceAll(sep, '/')}`, () => readFile(path));
  }
  routes.set(`/${PROGRAM_URL}`, () => JSON.stringify({ ...program(), host: hostModule && HOST_URL }));
  if (hostModule) routes.set(`/${HOST_URL}`, hostModule);
  return routes;
}

async function reply(request: IncomingMessage, routes: Routes): Promise<Reply> {
  if (!isFromOwnPage(request)) return failure(403, 'Only a page on this machine may ask.');
  if (request.method !== 'GET' && request.method !== 'HEAD')
    return failure(405, 'Only GET and HEAD are served.');
  const [asked] = (request.url ?? '/').split('?');
  const path = asked === '/' ? '/index.html' : asked;
  const route = routes.get(path);
  if (!route) return failure(404, 'There is nothing here.');
  try {
    return { status: 200, type: extname(path), body: await route() };
  } catch (error) {
    return failure(500, error instanceof Error ? error.message : String(error));
  }
}

/**
 * Another site could point its own name at the loopback address, so the name is checked. The port is not, since a
 * forwarded one differs.
 */
function isFromOwnPage({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return (
    /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host) && (origin === undefined || origin === `http://${host}`)
  );
}

function failure(status: number, error: string): Reply {
  return { status, type: '.json', body: JSON.stringify({ error } satisfies OpeningFailure) };
}
