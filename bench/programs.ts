import { bundled } from '../games/index.ts';
import { compile, type CompileOptions, type Program, type Source } from '../index.ts';

/** Morphy against the Duke of Brunswick and Count Isouard, 1858. White mates. */
export const GAME =
  'e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#'.split(
    ' ',
  );

export function programOf(rules: string | Source[], options: CompileOptions = {}): Program {
  const { program, diagnostics } = compile(rules, options);
  if (!program) throw new Error(`The rules do not compile: ${diagnostics[0].message}`);
  return program;
}

export function bundledProgram(name: string, options: CompileOptions = {}, added: Source[] = []): Program {
  const game = bundled.get(name);
  if (!game) throw new Error(`There is no bundled program "${name}".`);
  return programOf([...game.sources, ...added], { notation: game.notation, host: game.host, ...options });
}
