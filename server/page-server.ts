import { CHANGES_URL, FILES_URL, PROGRAM_URL, type OpenedProgram } from '../protocols/opened-program.ts';
import { streamChanges } from './change-stream.ts';
import type { OpenedFiles } from './opened-files.ts';
import { bodyOf, CREATION, SAVING } from './request-body.ts';
import { contentRoute, listen, sendJson, siteRoutes, siteServer, type Routes } from './site-server.ts';

export interface PageServerOptions {
  /** The folder of the built page. */
  site: string;
  /** 0 takes any free port. Without one, the same files get the same port if it is free. */
  port?: number;
  files: OpenedFiles;
  program: Omit<OpenedProgram, 'key' | 'sources' | 'problems' | 'canCreate' | 'host' | 'precompiled'>;
  /** The script of the host methods that the user named. */
  hostModule?: () => Promise<string>;
  /** The program's charts, with which the page can start without its reader. */
  charts?: string;
}

const HOST_URL = 'host.js';
const CHARTS_URL = 'charts.json';

/** Above every port that browsers refuse, and below those that systems hand out. */
const USUAL_PORTS = { first: 20_000, count: 10_000, tried: 5 };

/** Serves the workbench and its files to this machine alone, and gives its URL. */
export async function servePage(options: PageServerOptions): Promise<string> {
  const server = siteServer(routesOf(options));
  if (options.port !== undefined) return listen(server, options.port);
  // A browser keeps drafts by port, so they are found again only on the same one.
  for (let step = 0; step < USUAL_PORTS.tried; step++) {
    const url = await listen(server, usualPort(options.files.key) + step).catch(() => undefined);
    if (url !== undefined) return url;
  }
  return listen(server, 0);
}

function usualPort(key: string): number {
  return USUAL_PORTS.first + (parseInt(key.slice(0, 8), 16) % USUAL_PORTS.count);
}

function routesOf({ site, files, program, hostModule, charts }: PageServerOptions): Routes {
  const routes = siteRoutes(site, 'index.html');
  const serve = (url: string, content: () => string | Promise<string>): void =>
    void routes.set(`/${url}`, contentRoute(url, content));
  if (hostModule) serve(HOST_URL, hostModule);
  if (charts) serve(CHARTS_URL, () => charts);
  serve(PROGRAM_URL, () => {
    const { key, canCreate } = files;
    const [host, precompiled] = [hostModule && HOST_URL, charts && CHARTS_URL];
    return JSON.stringify({
      ...program,
      ...files.read(),
      key,
      canCreate,
      host,
      precompiled,
    } satisfies OpenedProgram);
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
  routes.set(`/${FILES_URL}/:id`, {
    methods: ['PUT'],
    answer: async (request, response, path) => {
      const outcome = files.save(path.slice(path.lastIndexOf('/') + 1), await bodyOf(request, SAVING));
      sendJson(response, 'text' in outcome ? 409 : 200, outcome);
    },
  });
  return routes;
}
