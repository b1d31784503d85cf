import { execSync } from 'node:child_process';

/** The command and the page are tested as they are shipped. */
export default function buildFirst() {
  execSync('npm run --silent build:parts', {
    stdio: 'inherit',
    env: { ...process.env, NODE_ENV: 'production' },
  });
}
