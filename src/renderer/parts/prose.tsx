import type { ReactNode } from 'react';
import type { Text } from '../../core/messages/message.ts';
import { withTilde } from '../../shared/words.ts';
import { useStore, useWords } from '../state/store.ts';

/**
 * A sentence as the window shows it: the home folder is `~`, and what stands in backticks is code.
 * With a `className`, it stands in a span of that class.
 */
export function Prose({ text, className }: { text: Text | undefined; className?: string }): ReactNode {
  const t = useWords();
  const home = useStore((state) => state.frame?.home);
  const parts = withTilde(t.say(text ?? ''), home)
    .split(/`+/)
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
  return className ? <span className={className}>{parts}</span> : parts;
}
