/** An SGF file may name its encoding. It matters, since in some a letter's second byte is a "]" or a "\". */
const CHARSET = /^\ufeff|[;(\]]\s*CA\s*\[\s*([\w-]+)\s*\]/;

function decoderFor(label: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(label);
  } catch {
    return new TextDecoder('latin1');
  }
}

/** Bytes that are not UTF-8 are in the encoding that the file names, or else in Latin-1, as both formats lay down. */
export function recordText(bytes: Uint8Array): string {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  // Editors that save as UTF-8 leave the old name behind.
  if (!text.includes('\ufffd')) return text.replace(/^\ufeff/, '');
  const declared = CHARSET.exec(text);
  return decoderFor(declared ? (declared.at(1) ?? 'utf-8') : 'latin1').decode(bytes);
}
