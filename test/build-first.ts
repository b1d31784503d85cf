import { execSync } from 'node:child_process';

/** The command and the page are tested as they are shipped. Set PREBUILT to test what is already in dist. */
export default function buildFirst() {
  if (process.env.PREBUILT) return;
  execSync('npm run --silent build:parts', {
    stdio: 'inherit',
    env: { ...process.env, NODE_ENV: 'production' },
  });
}
