import type { Messages } from "../shell/messages";

/** Gives a function that marks `element` as busy until all the work given to it has ended. */
export function busyMarker(element: HTMLElement, messages: Messages): (work: Promise<void>) => void {
  let pending = 0;
  return (work) => {
    element.ariaBusy = String(++pending > 0);
    messages.watch(work.finally(() => (element.ariaBusy = String(--pending > 0))));
  };
}
