import type { ReactNode } from 'react';
import type { Text } from '../../core/messages/message.ts';
import { visibleText } from '../../core/text/visible-text.ts';
import { withTilde } from '../../shared/words.ts';
import { useStore, useWords } from '../state/store.ts';

/** Commands in full, wrapped and never cut: what is shown is what runs. */
export function Commands({ lines }: { lines: readonly Text[] }): ReactNode {
  const { say } = useWords();
  const home = useStore((state) => state.frame?.home);
  return (
    <div className="command">
      {lines.map((line, index) => (
        <pre key={index}>{withTilde(visibleText(say(line)), home)}</pre>
      ))}
    </div>
  );
}
