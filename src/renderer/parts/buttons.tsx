import { ExternalLink, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../state/bridge.ts';
import { act, useWords } from '../state/store.ts';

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

export function HomepageButton({ url }: { url: string | undefined }): ReactNode {
  const t = useWords();
  if (!url?.startsWith('https://')) return null;
  return (
    <button
      type="button"
      className="link"
      title={url}
      onClick={() => act(() => request('open:link', { url }))}
    >
      {t('window.homepage')}
      <ExternalLink size={12} />
    </button>
  );
}

interface SwitchProps {
  label: string;
  note?: string;
  on: boolean;
  onChange(this: void, on: boolean): void;
}

export function Switch({ label, note, on, onChange }: SwitchProps): ReactNode {
  return (
    <label className="setting">
      <span className="grow">
        {label}
        {note && <span className="note">{note}</span>}
      </span>
      <input type="checkbox" role="switch" checked={on} aria-checked={on} onChange={() => onChange(!on)} />
    </label>
  );
}
