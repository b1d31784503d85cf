/** An SGF file may name its encoding. It matters, since in some a letter's second byte is a "]" or a "\". */
const CHARSET =
  /^\s*\(\s*;[^]{0,1000}?CA\[(shift[-_]jis|sjis|gb2312|gbk|gb18030|big5|euc-(?:kr|jp)|iso-8859-1|latin1)\]/i;

/** Moves are ASCII, so other bytes that are not UTF-8 cost only some letters of names and comments. */
export function recordText(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  // Editors that save as UTF-8 leave the old name behind.
  const charset = text.includes('\ufffd') && CHARSET.exec(text)?.[1];
  return charset ? new TextDecoder(charset).decode(bytes) : text;
}
