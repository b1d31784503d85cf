const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function centreOf(element: Element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** A listener by which the arrows take the focus to the nearest button that lies their way. */
export function rove(event: KeyboardEvent & { currentTarget: Element }): void {
  const { target, currentTarget, key, altKey, ctrlKey, metaKey } = event;
  const way = ARROWS[key];
  if (!way || altKey || ctrlKey || metaKey || !(target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const [x, y] = centreOf(target);
  const ahead = [...currentTarget.querySelectorAll<HTMLElement>('button:enabled')].flatMap((button) => {
    const [u, v] = centreOf(button);
    const [along, aside] = [
      (u - x) * way[0] + (v - y) * way[1],
      Math.abs((u - x) * way[1] - (v - y) * way[0]),
    ];
    return along > Math.max(1, aside / 4) ? { button, cost: along + 2 * aside } : [];
  });
  ahead
    .sort((one, other) => one.cost - other.cost)
    .at(0)
    ?.button.focus();
}
