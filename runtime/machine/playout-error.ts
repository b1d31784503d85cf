/** A fault in what a program was given, such as a bad position, or a limit that it met. Its message is for users. */
export class PlayoutError extends Error {
  override readonly name = 'PlayoutError';
}
