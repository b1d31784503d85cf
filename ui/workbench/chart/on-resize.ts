import type { ReactiveElement } from 'lit';

/** Calls `listener` whenever an element that is in the page changes size. */
export function onResize(host: ReactiveElement, listener: () => void): void {
  const observer = new ResizeObserver(listener);
  host.addController({
    hostConnected: () => observer.observe(host),
    hostDisconnected: () => observer.disconnect(),
  });
}
