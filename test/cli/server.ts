import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { COMMAND, ROOT } from './playout.ts';

/** Runs `playout open` for the length of the test, and asks it things as its page would. */
export async function open(args: string[] = [], cwd = ROOT) {
  const child = spawn(process.execPath, [COMMAND, 'open', '--no-browser', ...args], { cwd });
  onTestFinished(() => void child.kill());
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  const url = new URL(String(await once(child.stdout, 'data')).trim());

  /** `fetch` would tidy the path and drop the Host header. */
  async function respond(path, options = {}, body?) {
    const { hostname, port } = url;
    const [response] = await once(request({ hostname, port, path, ...options }).end(body), 'response');
    return response;
  }
  async function ask(path, options = {}, body?) {
    const response = await respond(path, options, body);
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, body: JSON.parse(text) };
  }
  const headers = { origin: url.origin, 'content-type': 'application/json' };
  const program = async () => (await ask('/program.json')).body;
  return {
    url,
    headers,
    ask,
    program,
    stderr: () => stderr,
    source: async (name) => (await program()).sources.find(({ file }) => file.endsWith(name)),
    save: ({ id, revision }, text) =>
      ask(`/files/${id}`, { method: 'PUT', headers }, JSON.stringify({ text, revision })),
    create: (name, text = '') => ask('/files', { method: 'POST', headers }, JSON.stringify({ name, text })),
    /** Gives a function that waits for the next event. */
    async changes() {
      const response = await respond('/changes');
      const lines = createInterface(response)[Symbol.asyncIterator]();
      onTestFinished(() => void response.destroy());
      return async () => {
        const { value } = await lines.next();
        await lines.next();
        return JSON.parse(value.replace(/^data: /, ''));
      };
    },
    async stop() {
      child.kill();
      await once(child, 'exit');
    },
  };
}
