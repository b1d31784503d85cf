/** A graph that cannot be made. The message is for the author. */
export class GraphError extends Error {}
