import { useState } from 'react';
import { failureOf } from '../../shared/outcome.ts';
import type { Failure } from '../../shared/views.ts';

export interface Attempt {
  busy: boolean;
  failure?: Failure;
  attempt(this: void, work: () => Promise<unknown>): void;
}

/** As `act`, for a control that shows its own failure. */
export function useAttempt(): Attempt {
  const [state, setState] = useState<Omit<Attempt, 'attempt'>>({ busy: false });
  return {
    ...state,
    attempt(work) {
      setState({ busy: true });
      work().then(
        () => setState({ busy: false }),
        (error: unknown) => setState({ busy: false, failure: failureOf(error) }),
      );
    },
  };
}
