// Ways to do something less often than it is asked for, and never to lose the last request.

export const sleep = (ms: number) => new Promise<void>((done) => setTimeout(done, ms));

export interface Paced<Arguments extends unknown[]> {
  (...values: Arguments): void;
  /** Resolves once no call runs or waits. */
  idle(): Promise<void>;
}

/** Runs one `task` at a time, with `rest` ms between. Of calls that wait, only the last runs. */
export function latest<Arguments extends unknown[]>(
  task: (...values: Arguments) => unknown,
  rest = 0,
): Paced<Arguments> {
  const waiting: Arguments[] = [];
  let running = false;
  let drained = Promise.resolve();
  async function drain() {
    running = true;
    try {
      for (let next = waiting.pop(); next; next = waiting.pop()) {
        await task(...next);
        if (rest > 0) await sleep(rest);
      }
    } finally {
      running = false;
    }
  }
  const call = (...values: Arguments) => {
    waiting[0] = values;
    if (!running) drained = drain();
  };
  return Object.assign(call, { idle: () => drained });
}
