import { useEffect, useState } from 'react';
import { failureOf } from '../../shared/outcome.ts';
import type { Failure } from '../../shared/views.ts';

export interface Answer<Value> {
  value?: Value;
  failure?: Failure;
  replace(this: void, value: Value): void;
}

/** Asks main when the page opens, and again whenever `ask` or `revision` changes. The old answer stays meanwhile. */
export function useAnswer<Value>(ask: () => Promise<Value>, revision?: unknown): Answer<Value> {
  const [answer, setAnswer] = useState<{ value?: Value; failure?: Failure }>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setAnswer({ value }),
      (error: unknown) => wanted && setAnswer({ failure: failureOf(error) }),
    );
    return () => void (wanted = false);
  }, [ask, revision]);
  return { ...answer, replace: (value) => setAnswer({ value }) };
}
