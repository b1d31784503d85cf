/** A small typed array lies in the heap, where it can move, until its buffer is asked for. After that code can hold its address. */
export function pinned<Value>(value: Value): Value {
  if (ArrayBuffer.isView(value)) Reflect.get(value, 'buffer');
  return value;
}
