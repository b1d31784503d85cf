import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, relative, sep } from 'node:path';
import { PlayoutError } from '../index.ts';
import {
  CHANGES_URL,
  FILES_URL,
  PROGRAM_URL,
  type OpenedProgram,
  type OpeningFailure,
} from '../protocols/opened-program.ts';
import { streamChanges } from './change-stream.ts';
import type { OpenedFiles } from './opened-files.ts';
import { bodyOf, CREATION, SAVING } from './request-body.ts';
import { RequestError } from './request-error.ts';

export interface PageServerOptions {
  /** The folder of the built page. */
  site: string;
  /** 0 takes any free port. Without one, the same files get the same port if it is free. */
  port?: number;
  files: OpenedFiles;
  program: Omit<OpenedProgram, 'key' | 'sources' | 'problems' | 'canCreate' | 'host'>;
  /** The script of the host methods that the user named. */
  hostModule?: () => Promise<string>;
}

interface Route {
  methods: string[];
  answer: (request: IncomingMessage, response: ServerResponse, path: string) => void | Promise<void>;
}

const READING = ['GET', 'HEAD'];
const ANY_FILE = `/${FILES_URL}/:id`;
const LOOPBACK = '127.0.0.1';
const HOST_URL = 'host.js';

/** Above every port that browsers refuse, and below those that systems hand out. */
const USUAL_PORTS = { first: 20_000, count: 10_000 };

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

/** Serves the workbench and its files to this machine alone, and gives its URL. */
export async function servePage(options: PageServerOptions): Promise<string> {
  const routes = routesOf(options);
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    answer(request, response, routes).catch((error: unknown) => {
      const failure: OpeningFailure = { error: error instanceof Error ? error.message : String(error) };
      sendJson(response, error instanceof RequestError ? error.status : 500, failure);
    });
  });
  if (options.port !== undefined) await listen(server, options.port);
  // A browser keeps drafts by port, so they are found again only on the same one.
  else await listen(server, usualPort(options.files.key)).catch(() => listen(server, 0));
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

function usualPort(key: string): number {
  return USUAL_PORTS.first + (parseInt(key.slice(0, 8), 16) % USUAL_PORTS.count);
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${error.code})`;
    throw new PlayoutError(`Port ${port} ${reason}. Choose another.`);
  });
}

/** A request only ever picks from this table. It never becomes a path, so it cannot reach outside the site. */
function routesOf({ site, files, program, hostModule }: PageServerOptions): Map<string, Route> {
  const routes = new Map<string, Route>();
  const serve = (url: string, content: () => string | Promise<string | Buffer>): void => {
    routes.set(`/${url}`, {
      methods: READING,
      answer: async (_, response) => {
        const body = await content();
        // The build names these by their content, and the page's workers all ask for the same ones.
        if (url.startsWith('assets/')) response.setHeader('Cache-Control', 'max-age=31536000, immutable');
        send(response, 200, extname(url), body);
      },
    });
  };
  for (const entry of readdirSync(site, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) serve(relative(site, path).replaceAll(sep, '/'), () => readFile(path));
  }
  if (hostModule) serve(HOST_URL, hostModule);
  serve(PROGRAM_URL, () => {
    const { key, canCreate } = files;
    const host = hostModule && HOST_URL;
    return JSON.stringify({ ...program, ...files.read(), key, canCreate, host } satisfies OpenedProgram);
  });
  routes.set(`/${CHANGES_URL}`, {
    methods: ['GET'],
    answer: (_, response) => streamChanges(files, response.setHeader('Content-Type', 'text/event-stream')),
  });
  routes.set(`/${FILES_URL}`, {
    methods: ['POST'],
    answer: async (request, response) =>
      sendJson(response, 201, files.create(await bodyOf(request, CREATION))),
  });
  routes.set(ANY_FILE, {
    methods: ['PUT'],
    answer: async (request, response, path) => {
      const outcome = files.save(path.slice(path.lastIndexOf('/') + 1), await bodyOf(request, SAVING));
      sendJson(response, 'text' in outcome ? 409 : 200, outcome);
    },
  });
  return routes;
}

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  routes: Map<string, Route>,
): Promise<void> {
  if (!isFromOwnPage(request)) throw new RequestError(403, "Only the workbench's own page may ask.");
  const [asked] = (request.url ?? '/').split('?');
  const path = asked === '/' ? '/index.html' : asked;
  const route = routes.get(path.startsWith(`/${FILES_URL}/`) ? ANY_FILE : path);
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
function isFromOwnPage({ method = '', headers: { host = '', origin } }: IncomingMessage): boolean {
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host)) return false;
  return origin === undefined ? READING.includes(method) : origin === `http://${host}`;
}

function send(response: ServerResponse, status: number, extension: string, body: string | Buffer): void {
  const type = CONTENT_TYPES.get(extension) ?? 'text/plain; charset=utf-8';
  response.writeHead(status, { 'Content-Type': type }).end(body);
}

function sendJson(response: ServerResponse, status: number, value: unknown): void {
  send(response, status, '.json', JSON.stringify(value));
}
