import { FolderOpen, X } from 'lucide-react';
import { useState, type FormEvent, type ReactNode } from 'react';
import { msg } from '../../core/messages/message.ts';
import { emptyField } from '../../shared/outcome.ts';
import { request } from '../state/bridge.ts';
import { IconButton } from '../parts/buttons.tsx';
import { FieldError } from '../parts/notices.tsx';
import { Prose } from '../parts/prose.tsx';
import { useAttempt } from '../state/use-attempt.ts';
import { Section } from '../parts/page-frame.tsx';
import { act, useWords } from '../state/store.ts';
import type { SettingsProps } from './general.tsx';

export function Folders({
  list,
  settings,
  change,
}: SettingsProps & { list: 'skillDirs' | 'projects' }): ReactNode {
  const t = useWords();
  return (
    <Section title={t(`window.${list}`)}>
      <div className="group">
        {settings[list].map((path) => (
          <Listed key={path} text={path} remove={() => change({ folder: { list, path, listed: false } })} />
        ))}
        <AddPath
          title={t(`window.${list}`)}
          kind="folder"
          add={(path) => change({ folder: { list, path, listed: true } })}
        />
      </div>
    </Section>
  );
}

export function ToolPaths({ settings, change }: SettingsProps): ReactNode {
  const t = useWords();
  const [name, setName] = useState('');
  const add = async (path: string): Promise<void> => {
    if (!name.trim()) throw emptyField(msg('window.toolName'));
    await change({ tool: { name: name.trim(), path } });
    setName('');
  };
  return (
    <Section title={t('window.toolPaths')}>
      <div className="group">
        {Object.entries(settings.toolPaths).map(([tool, path]) => (
          <Listed key={tool} text={`${tool}: ${path}`} remove={() => change({ tool: { name: tool } })} />
        ))}
        <AddPath title={t('window.toolPaths')} kind="file" add={add}>
          <input
            type="text"
            required
            size={6}
            aria-label={t('window.toolName')}
            placeholder={t('window.toolName')}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </AddPath>
      </div>
    </Section>
  );
}

function Listed({ text, remove }: { text: string; remove(this: void): Promise<void> }): ReactNode {
  const t = useWords();
  return (
    <div className="setting">
      <code className="grow">
        <Prose text={text} />
      </code>
      <IconButton icon={X} label={t('window.remove', { what: text })} onClick={() => act(remove)} />
    </div>
  );
}

interface AddPathProps {
  title: string;
  kind: 'folder' | 'file';
  add(this: void, path: string): Promise<void>;
  children?: ReactNode;
}

function AddPath({ title, kind, add, children }: AddPathProps): ReactNode {
  const t = useWords();
  const [path, setPath] = useState('');
  const { failure, attempt } = useAttempt();
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    attempt(async () => {
      if (!path.trim()) throw emptyField(msg('window.path'));
      await add(path.trim());
      setPath('');
    });
  };
  return (
    <form aria-label={title} noValidate onSubmit={submit}>
      <div className="setting">
        {children}
        <input
          type="text"
          required
          className="grow"
          aria-label={t('window.path')}
          placeholder={t('window.path')}
          aria-invalid={failure !== undefined}
          value={path}
          onChange={({ target }) => setPath(target.value)}
        />
        <IconButton
          icon={FolderOpen}
          label={t('window.browse')}
          onClick={() => act(async () => setPath((await request('pick:path', { kind })) ?? path))}
        />
        <button type="submit">{t('window.add')}</button>
      </div>
      <FieldError failure={failure} />
    </form>
  );
}
