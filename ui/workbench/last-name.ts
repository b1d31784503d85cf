/** A file's name without its folders. */
export function lastName(file: string): string {
  return file.replace(/.*[/\\]/, '');
}
