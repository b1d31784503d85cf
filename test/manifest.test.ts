import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { subset } from 'semver';
import { expect, test } from 'vitest';
import { packages } from '../package-lock.json';
import { bin, engines, name, scripts, version } from '../package.json';
import { folderOf } from './cli/playout.ts';

test('every package that we install accepts each version of Node that we admit', () => {
  const refusing = Object.entries(packages).filter(
    ([, each]) => !subset(engines.node, each.engines?.node ?? '*'),
  );
  expect(refusing.map(([path]) => path)).toEqual([]);
});

test('in a checkout, an install builds the command, and npx leaves that build alone', () => {
  const cwd = folderOf({
    'package.json': JSON.stringify({ name, version, bin, scripts: { ...scripts, build: 'node build.cjs' } }),
    'build.cjs': `const fs = require('fs');
      fs.appendFileSync('builds', '+');
      fs.mkdirSync('dist/cli', { recursive: true });
      fs.writeFileSync('${bin.playout}', '#!/usr/bin/env node\\nconsole.log("ran")', { mode: 0o755 });`,
  });
  const outside = Object.entries(process.env).filter(([key]) => !/^npm_/i.test(key));
  const env = { ...Object.fromEntries(outside), npm_config_cache: folderOf({}), npm_config_offline: 'true' };
  const run = (command) => execSync(command, { cwd, env, encoding: 'utf8' });
  const builds = () => readFileSync(join(cwd, 'builds'), 'utf8').length;
  run('npm install --no-audit');
  expect(run('npx playout')).toBe('ran\n');
  expect(builds()).toBe(1);
  run('npm install --no-audit');
  expect(builds()).toBe(2);
});
