import { createConnection } from 'vscode-languageserver/node';
import { serve } from '../language-server/server.ts';

export default async function lsp(): Promise<void> {
  serve(createConnection(process.stdin, process.stdout));
}
