import childProcess from 'node:child_process';
import { EventEmitter } from 'node:events';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderOf } from '../cli/playout.ts';

/** The platform is pretended and nothing is started, so this shows what Windows would be asked to do. */
test('on Windows a batch file is run through the command interpreter, and ended with its whole tree', async () => {
  const batch = join(folderOf({ 'npx.cmd': '' }), 'npx');
  const streams = { stdin: new PassThrough(), stdout: new PassThrough(), stderr: new PassThrough() };
  const child = Object.assign(new EventEmitter(), { pid: 77, stdio: [], ...streams });
  const spawn = vi.spyOn(childProcess, 'spawn').mockReturnValue(child);
  const spawnSync = vi.spyOn(childProcess, 'spawnSync').mockReturnValue({});
  vi.spyOn(process, 'kill').mockReturnValue(true);
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  vi.stubEnv('PATHEXT', '.cmd');
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    syncBuiltinESMExports();
  });

  const { BoardProcess } = await import('../../server/board-process.ts');
  const started = BoardProcess.start([batch, 'playout', 'a&b'], { seconds: 0.01, onRemark() {} });
  await expect(started).rejects.toThrow('hangs');
  const [command, args] = spawn.mock.lastCall!;
  expect(command).toMatch(/cmd\.exe$/i);
  expect(args.at(-1)).toMatch(/npx\.cmd.* .*playout.* \^*"a\^*&b\^*"/);
  expect(spawnSync.mock.calls).toEqual([['taskkill', ['/pid', '77', '/t', '/f']]]);
});
