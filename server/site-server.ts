import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { isIP, isIPv6, type AddressInfo } from 'node:net';
import { extname, join, relative, sep } from 'node:path';
import { PlayoutError } from '../index.ts';
import type { OpeningFailure } from '../protocols/opened-program.ts';
import { RequestError } from './request-error.ts';

export interface Route {
  methods: string[];
  answer: (request: IncomingMessage, response: ServerResponse, path: string) => void | Promise<void>;
}

/**
 * By path, where "/files/:id" stands for all that is under "/files/". A request only ever picks from this table. It
 * never becomes a path, so it cannot reach outside the site.
 */
export type Routes = Map<string, Route>;

/** Who may reach a server. With neither field, only this machine. */
export interface Reach {
  /** The address to listen on. */
  address?: string;
  /** Further origins at which its pages are found, such as that of a proxy. */
  origins?: string[];
}

const READING = ['GET', 'HEAD'];
const LOOPBACK = '127.0.0.1';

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
  // The engine compiles rules to functions, which 'unsafe-eval' allows. A worker takes the policy of its own script.
  'Content-Security-Policy':
    "default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'",
};

/** A server that answers only its own pages. */
export function siteServer(routes: Routes, reach: Reach = {}): Server {
  return createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    answer(request, response, routes, reach).catch((error: unknown) => {
      const failure: OpeningFailure = { error: error instanceof Error ? error.message : String(error) };
      sendJson(response, error instanceof RequestError ? error.status : 500, failure);
    });
  });
}

/** Listens, on loopback unless told otherwise, and gives the URL. Port 0 takes any free one. */
export async function listen(server: Server, port: number, address = LOOPBACK): Promise<string> {
  await once(server.listen(port, address), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EADDRNOTAVAIL')
      throw new PlayoutError(`${address} is not an address of this machine.`);
    const reason = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${error.code})`;
    throw new PlayoutError(`Port ${port} ${reason}. Choose another.`);
  });
  const shown = address === '0.0.0.0' || address === '::' ? LOOPBACK : address;
  return `http://${isIPv6(shown) ? `[${shown}]` : shown}:${(server.address() as AddressInfo).port}/`;
}

/** The files of the built site, with one of its pages at the root. */
export function siteRoutes(site: string, home: string): Routes {
  const routes: Routes = new Map();
  for (const entry of readdirSync(site, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const url = relative(site, path).replaceAll(sep, '/');
    const route = contentRoute(url, () => readFile(path));
    routes.set(`/${url}`, route);
    if (url === home) routes.set('/', route);
  }
  return routes;
}

/** The `url` gives the type of the content. */
export function contentRoute(url: string, content: () => string | Promise<string | Buffer>): Route {
  return {
    methods: READING,
    answer: async (_, response) => {
      const body = await content();
      // The build names these by their content, and the page's workers all ask for the same ones.
      if (url.startsWith('assets/')) response.setHeader('Cache-Control', 'max-age=31536000, immutable');
      send(response, 200, extname(url), body);
    },
  };
}

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  routes: Routes,
  reach: Reach,
): Promise<void> {
  if (!isFromOwnPage(request, reach)) throw new RequestError(403, "Only the server's own page may ask.");
  const [path] = (request.url ?? '/').split('?');
  const route = routes.get(path) ?? routes.get(path.replace(/^(\/[^/]+\/).*/s, '$1:id'));
  if (!route) throw new RequestError(404, 'There is nothing here.');
  if (!route.methods.includes(request.method ?? '')) {
    response.setHeader('Allow', route.methods.join(', '));
    throw new RequestError(405, `Ask with ${route.methods.join(' or ')}.`);
  }
  await route.answer(request, response, path);
}

/**
 * Another site could point its own name at the loopback address, so the name is checked. The port is not, since a
 * forwarded one differs. A browser leaves out Origin only when it reads.
 */
export function isFromOwnPage(
  { method = '', headers: { host = '', origin } }: IncomingMessage,
  { address, origins = [] }: Reach,
): boolean {
  const name = host.toLowerCase().replace(/:\d+$/, '');
  const isOwn =
    name === LOOPBACK ||
    name === 'localhost' ||
    (address !== undefined && isIP(name.replace(/^\[(.*)\]$/, '$1')) !== 0);
  if (!isOwn && !origins.some((named) => new URL(named).hostname === name)) return false;
  if (origin === undefined) return READING.includes(method);
  return origins.includes(origin) || (isOwn && origin === `http://${host}`);
}

function send(response: ServerResponse, status: number, extension: string, body: string | Buffer): void {
  const type = CONTENT_TYPES.get(extension) ?? 'text/plain; charset=utf-8';
  response.writeHead(status, { 'Content-Type': type }).end(body);
}

export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  send(response, status, '.json', JSON.stringify(value));
}
