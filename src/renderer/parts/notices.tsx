import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Text } from '../../core/messages/message.ts';
import type { Failure } from '../../shared/views.ts';
import { useWords } from '../state/store.ts';

export function FailureNotice({
  failure,
  children,
}: {
  failure: Failure | undefined;
  children?: ReactNode;
}): ReactNode {
  const t = useWords();
  if (!failure) return null;
  return (
    <div className="notice bad" role="alert">
      <p>{t.say(failure.message)}</p>
      <p>{t.say(failure.next)}</p>
      {children}
    </div>
  );
}

export function Notes({ notes }: { notes: readonly (Text | undefined)[] }): ReactNode {
  const t = useWords();
  return [...new Set(notes)].filter(Boolean).map((note = '') => (
    <p key={t.say(note)} className="note">
      {t.say(note)}
    </p>
  ));
}

interface EmptyProps {
  icon: LucideIcon;
  tone?: string;
  title: string;
  hint?: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, tone = 'quiet', title, hint, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <Icon size={36} strokeWidth={1.5} className={tone} />
      <h2>{title}</h2>
      <Notes notes={[hint]} />
      {children}
    </div>
  );
}
