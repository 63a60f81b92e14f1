import type { ReactNode } from 'react';
import type { Text } from '../../core/messages/message.ts';
import { withTilde } from '../../shared/words.ts';
import { useStore, useWords } from '../state/store.ts';

/** A sentence as the window shows it: the home folder is `~`, and what stands in backticks is code. */
export function Prose({ text }: { text: Text | undefined }): ReactNode {
  const t = useWords();
  const home = useStore((state) => state.frame?.home);
  return withTilde(t.say(text ?? ''), home)
    .split(/`+/)
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
