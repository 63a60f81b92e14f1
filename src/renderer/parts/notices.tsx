import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Text } from '../../core/messages/message.ts';
import type { Failure } from '../../shared/views.ts';
import { useTranslate } from '../store.ts';

export function FailureNotice({
  failure,
  children,
}: {
  failure: Failure | undefined;
  children?: ReactNode;
}): ReactNode {
  const say = useTranslate();
  if (!failure) return null;
  return (
    <div className="notice bad" role="alert">
      <p>{say(failure.message)}</p>
      <p>{say(failure.next)}</p>
      {children}
    </div>
  );
}

export function Notes({ notes }: { notes: readonly (Text | undefined)[] }): ReactNode {
  const say = useTranslate();
  return [...new Set(notes)].filter(Boolean).map((note = '') => (
    <p key={say(note)} className="note">
      {say(note)}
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
