import { X } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { IconButton } from '../parts/buttons.tsx';
import { FieldError } from '../parts/notices.tsx';
import { request } from '../state/bridge.ts';
import { useStore, useWords } from '../state/store.ts';
import { useAttempt } from '../state/use-attempt.ts';

/** Records the keys that open the popover from anywhere. */
export function Shortcut(): ReactNode {
  const t = useWords();
  const shortcut = useStore((state) => state.pulse?.shortcut);
  const refusal = useStore((state) => state.frame?.shortcutFailure);
  const [isRecording, setRecording] = useState(false);
  const { failure, attempt } = useAttempt();
  const set = (keys: string | undefined): void => attempt(() => request('shortcut:set', { keys }));

  const record = (event: KeyboardEvent): void => {
    if (!isRecording || event.key === 'Tab') return;
    event.preventDefault();
    event.stopPropagation();
    const keys = acceleratorOf(event);
    if (keys) set(keys);
    if (keys || event.key === 'Escape') setRecording(false);
  };
  return (
    <div>
      <div className="setting">
        <span className="grow" id="shortcut">
          {t('window.shortcut')}
        </span>
        <button
          type="button"
          aria-describedby="shortcut"
          onClick={() => setRecording(true)}
          onBlur={() => setRecording(false)}
          onKeyDown={record}
        >
          {isRecording ? t('window.pressKeys') : (shortcut ?? t('window.setShortcut'))}
        </button>
        {shortcut && (
          <IconButton
            icon={X}
            label={t('window.remove', { what: shortcut })}
            onClick={() => set(undefined)}
          />
        )}
      </div>
      <FieldError failure={failure ?? refusal} />
    </div>
  );
}

/** In Electron's notation. Without Ctrl, Alt or ⌘ it would take a plain key from every other program. */
function acceleratorOf({ key, code, ctrlKey, altKey, shiftKey, metaKey }: KeyboardEvent): string | undefined {
  // With Alt, macOS gives another character for a letter's key.
  const name = /^[a-z]$/i.test(key)
    ? key.toUpperCase()
    : /^(?:Key|Digit|Arrow|(?=F\d|Space))(\w+)$/.exec(code)?.[1];
  if (!name || !(ctrlKey || altKey || metaKey)) return undefined;
  const meta = navigator.userAgent.includes('Macintosh') ? 'Command' : 'Super';
  return [ctrlKey && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift', metaKey && meta, name]
    .filter(Boolean)
    .join('+');
}
