import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { ROOT } from '../cli/playout.ts';

const NOT_IN_A_CLONE = new Set(['.git', 'node_modules', 'dist', 'build']);

/** A user's shell has none of the variables that npm and Vitest set for this run. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(?:npm_config_local_prefix|npm_package_.*|NODE_ENV|NODE_PATH|VITEST.*)$/.test(name),
    ),
  ),
  NO_COLOR: '1',
};

const runIn = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

/** Commits a copy of the working tree to a new repository, and gives its URL. */
export function repositoryAt(folder) {
  cpSync(ROOT, folder, { recursive: true, filter: (path) => !NOT_IN_A_CLONE.has(relative(ROOT, path)) });
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'];
  runIn(folder, 'git', 'init');
  runIn(folder, 'git', 'add', '.');
  runIn(folder, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '--message', 'Copy');
  return `git+${pathToFileURL(folder).href}`;
}

/** Packs such a copy, so that the build in the working tree is left alone. Gives the tarball's path. */
export function tarballOf(folder) {
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return join(folder, runIn(folder, 'npm', 'pack', '--silent').trim());
}

/** A new project that has installed these packages. */
export function projectAt(folder, ...packages) {
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const bin = (name) => join(folder, 'node_modules', '.bin', name);
  mkdirSync(folder);
  write('package.json', JSON.stringify({ private: true, type: 'module' }));
  runIn(
    folder,
    'npm',
    'install',
    '--engine-strict',
    '--prefer-offline',
    '--no-audit',
    '--no-fund',
    ...packages,
  );

  return {
    folder,
    write,
    bin,
    /** Runs an installed command to its end, and gives its standard output. Throws if it fails. */
    run([name, ...args]: string[], input = '') {
      const { status, stdout, stderr } = spawnSync(bin(name), args, {
        cwd: folder,
        env,
        input,
        encoding: 'utf8',
      });
      if (status !== 0) throw new Error(`${name} ended with ${status}.\n${stdout}${stderr}`);
      return stdout;
    },
    /** Runs an installed server for the length of the test, and gives the address that it prints. */
    async serve([name, ...args]: string[]) {
      const server = spawn(bin(name), args, { cwd: folder, env, stdio: ['pipe', 'pipe', 'inherit'] });
      onTestFinished(() => void server.kill());
      for await (const line of createInterface(server.stdout)) {
        const url = /http:\/\/\S+/.exec(line);
        if (url) return url[0];
      }
      throw new Error(`${name} printed no address.`);
    },
  };
}
