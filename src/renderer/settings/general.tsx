import { useState, type ReactNode } from 'react';
import { LANGUAGE_IDS, LANGUAGES } from '../../core/messages/languages.ts';
import type { Channels, InputOf } from '../../shared/ipc.ts';
import type { Settings } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import { Switch } from '../parts/buttons.tsx';
import { FieldError } from '../parts/notices.tsx';
import { Section } from '../parts/page-frame.tsx';
import { act, useStore, useWords } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';
import { Shortcut } from './shortcut.tsx';

export type ChangeSettings = (change: InputOf<Channels['settings:change']>) => Promise<void>;

export interface SettingsProps {
  settings: Settings;
  change: ChangeSettings;
}

const readLogin = (): Promise<boolean> => request('login:read', undefined);
const readNames = (): Promise<string[]> =>
  Promise.all(LANGUAGE_IDS.map(async (id) => (await LANGUAGES[id]()).name));

export function General({ settings, change }: SettingsProps): ReactNode {
  const t = useWords();
  const names = useAnswer(readNames).value;
  const frame = useStore((state) => state.frame);
  const login = useAnswer(readLogin);
  return (
    <Section title={t('window.general')}>
      <div className="group">
        <Switch
          label={t('window.startAtLogin')}
          on={login.value ?? false}
          onChange={async (enabled) => login.replace(await request('login:set', { enabled }))}
        />
        <Switch
          label={t('window.notifications')}
          on={settings.notifications}
          onChange={(notifications) => change({ notifications })}
          note={frame?.cannotNotify ? t('window.cannotNotify') : undefined}
        />
        {frame?.canUpdate && (
          <Switch
            label={t('window.updates')}
            note={t('window.updatesHint')}
            on={settings.updates}
            onChange={(updates) => change({ updates })}
          />
        )}
        <Shortcut />
        <label className="setting">
          <span className="grow">{t('window.language')}</span>
          <select
            value={settings.language}
            onChange={({ target }) => act(() => change({ language: target.value as Settings['language'] }))}
          >
            <option value="system">{t('window.systemLanguage')}</option>
            {LANGUAGE_IDS.map((language, index) => (
              <option key={language} value={language} lang={language}>
                {names?.[index]}
              </option>
            ))}
          </select>
        </label>
        <Seconds name="scanInterval" least={1} settings={settings} change={change} />
        <Seconds name="cacheTtl" least={0} settings={settings} change={change} />
      </div>
    </Section>
  );
}

function Seconds({
  name,
  least,
  settings,
  change,
}: SettingsProps & { name: 'scanInterval' | 'cacheTtl'; least: number }): ReactNode {
  const t = useWords();
  const [isWrong, setWrong] = useState(false);
  const save = (text: string): void => {
    // An input method types full-width digits.
    const digits = text.normalize('NFKC').trim();
    const isValid = /^\d{1,9}$/.test(digits) && Number(digits) >= least;
    setWrong(!isValid);
    if (isValid && Number(digits) !== settings[name]) act(() => change({ [name]: Number(digits) }));
  };
  return (
    <div>
      <label className="setting">
        <span className="grow">{t(`window.${name}`)}</span>
        <input
          type="text"
          inputMode="numeric"
          aria-invalid={isWrong}
          defaultValue={settings[name]}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && save(currentTarget.value)}
          onBlur={({ target }) => save(target.value)}
        />
      </label>
      {isWrong && <FieldError failure={{ message: t('window.giveSeconds', { least }) }} />}
    </div>
  );
}
