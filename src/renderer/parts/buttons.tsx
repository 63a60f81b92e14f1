import { ExternalLink, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Text } from '../../core/messages/message.ts';
import { request } from '../state/bridge.ts';
import { act, useWords } from '../state/store.ts';
import { useAttempt } from '../state/use-attempt.ts';
import { FieldError } from './notices.tsx';
import { Prose } from './prose.tsx';

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  onClick(this: void): void;
  pressed?: boolean;
  spinning?: boolean;
}

export function IconButton({ icon: Icon, label, onClick, pressed, spinning }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      className="icon-button"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <Icon size={16} className={spinning ? 'spinning' : undefined} />
    </button>
  );
}

export function LinkButton({ url, label }: { url: string | undefined; label?: string }): ReactNode {
  const t = useWords();
  if (!url?.startsWith('https://')) return null;
  return (
    <button
      type="button"
      className="link"
      title={url}
      onClick={() => act(() => request('open:link', { url }))}
    >
      {label ?? t('window.homepage')}
      <ExternalLink size={12} />
    </button>
  );
}

interface SwitchProps {
  label: string;
  note?: Text;
  on: boolean;
  /** Its failure is shown under the switch. */
  onChange(this: void, on: boolean): unknown;
}

export function Switch({ label, note, on, onChange }: SwitchProps): ReactNode {
  const { failure, attempt } = useAttempt();
  return (
    <div>
      <label className="setting">
        <span className="grow">
          {label}
          {note && <Prose className="note" text={note} />}
        </span>
        <input
          type="checkbox"
          role="switch"
          checked={on}
          aria-checked={on}
          onChange={() => attempt(async () => onChange(!on))}
        />
      </label>
      <FieldError failure={failure} />
    </div>
  );
}
