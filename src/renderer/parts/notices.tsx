import { TriangleAlert, type LucideIcon } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { sentences, type Text } from '../../core/messages/message.ts';
import type { Failure } from '../../shared/views.ts';
import { useWords } from '../state/store.ts';
import { Prose } from './prose.tsx';

export function FailureNotice({
  failure,
  children,
}: {
  failure: Failure | undefined;
  children?: ReactNode;
}): ReactNode {
  if (!failure) return null;
  return (
    <div className="notice bad" role="alert">
      <p>
        <Prose text={failure.message} />
      </p>
      <p>
        <Prose text={failure.next} />
      </p>
      {children}
    </div>
  );
}

/** A failure that stands under its field, and brings itself into view. */
export function FieldError({ failure }: { failure: Partial<Failure> | undefined }): ReactNode {
  const line = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    line.current?.scrollIntoView({ block: 'nearest' });
  }, [failure]);
  if (!failure) return null;
  return (
    <p ref={line} className="field-error" role="alert">
      <Prose text={sentences(failure.message, failure.next)} />
    </p>
  );
}

export function Notes({ notes }: { notes: readonly (Text | undefined)[] }): ReactNode {
  const t = useWords();
  return [...new Set(t.say(notes))].filter(Boolean).map((note) => (
    <p key={note} className="note">
      <Prose text={note} />
    </p>
  ));
}

export function Warnings({ warnings }: { warnings: readonly Text[] }): ReactNode {
  const t = useWords();
  return t.say(warnings).map((warning) => (
    <p key={warning} className="notice warn warning">
      <TriangleAlert size={14} />
      <span>
        <Prose text={warning} />
      </span>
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
