/** Each call is answered by a run that starts after it. Calls that arrive during a run share the next one. */
export function oneAtATime<Value>(work: () => Promise<Value>): () => Promise<Value> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<Value> | undefined;
  return () => {
    if (next) return next;
    next = running.then(() => {
      next = undefined;
      return work();
    });
    running = next.then(
      () => undefined,
      () => undefined,
    );
    return next;
  };
}
