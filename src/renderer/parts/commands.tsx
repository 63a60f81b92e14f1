import type { ReactNode } from 'react';
import { visibleText } from '../../core/run/visible-text.ts';
import { withTilde } from '../../shared/words.ts';
import { useStore } from '../state/store.ts';

/** Commands in full, wrapped and never cut: what is shown is what runs. */
export function Commands({ lines }: { lines: readonly string[] }): ReactNode {
  const home = useStore((state) => state.frame?.home);
  return (
    <div className="command">
      {lines.map((line, index) => (
        <pre key={index}>{withTilde(visibleText(line), home)}</pre>
      ))}
    </div>
  );
}
