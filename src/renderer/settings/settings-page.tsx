import { useState, type ReactNode } from 'react';
import type { AgentStatus } from '../../core/context/connect/status.ts';
import type { CliLink, Settings } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import { Switch } from '../parts/buttons.tsx';
import { FailureNotice, Notes } from '../parts/notices.tsx';
import { PageFrame, Section } from '../parts/page-frame.tsx';
import { act, go, useWords, useStore } from '../state/store.ts';
import { useAnswer } from '../state/use-answer.ts';
import { General, type ChangeSettings } from './general.tsx';
import { Folders, ToolPaths } from './paths.tsx';

const readSettings = (): Promise<Settings> => request('settings:read', undefined);
const readAgents = (): Promise<AgentStatus[]> => request('agents:read', undefined);
const readCliLink = (): Promise<CliLink> => request('cli:read', undefined);

export function SettingsPage(): ReactNode {
  const t = useWords();
  const version = useStore((state) => state.frame?.version);
  const { value: settings, failure, replace } = useAnswer(readSettings);
  const [copied, setCopied] = useState(false);
  const change: ChangeSettings = async (input) => replace(await request('settings:change', input));
  const copy = async (): Promise<void> => {
    await request('copy:diagnostics', undefined);
    setCopied(true);
  };

  // Quit is on the left, since the pages that lead back here end with a button on the right.
  const footer = (
    <>
      <button type="button" onClick={() => act(() => request('app:quit', undefined))}>
        {t('window.quit')}
      </button>
      <span className="grow" />
      <span className="note">Skillbar {version}</span>
    </>
  );
  return (
    <PageFrame title={t('window.settings')} footer={footer}>
      <FailureNotice failure={failure} />
      {settings && (
        <>
          <General settings={settings} change={change} />
          <Agents />
          <Folders list="skillDirs" settings={settings} change={change} />
          <Folders list="projects" settings={settings} change={change} />
          <ToolPaths settings={settings} change={change} />
          <CommandLine />
        </>
      )}
      <div className="wrap">
        <button type="button" onClick={() => act(() => request('open:config', undefined))}>
          {t('window.openConfig')}
        </button>
        <button type="button" onClick={() => act(copy)}>
          {t('window.copyDiagnostics')}
        </button>
        <output className="note">{copied && t('window.copied')}</output>
      </div>
    </PageFrame>
  );
}

function Agents(): ReactNode {
  const t = useWords();
  const { value: agents = [], failure } = useAnswer(readAgents);
  return (
    <Section title={t('window.agents')}>
      <Notes notes={[t('window.agentsHint')]} />
      <FailureNotice failure={failure} />
      <div className="stack">
        {agents
          .filter(({ canUpdate }) => canUpdate)
          .map(({ agent, name }) => (
            <p key={agent}>
              <button type="button" onClick={() => go({ page: 'connect', agent, name, connect: true })}>
                {t('failures.addHooks', { agent: name })}
              </button>
            </p>
          ))}
        <div className="group">
          {agents
            .toSorted((a, b) => Number(b.found) - Number(a.found))
            .map(({ agent, name, found, connected, notes }) => (
              <Switch
                key={agent}
                label={name}
                note={found ? notes.map(t.say).join(' ') : t('window.notFound')}
                on={connected}
                onChange={(connect) => go({ page: 'connect', agent, name, connect })}
              />
            ))}
        </div>
      </div>
    </Section>
  );
}

function CommandLine(): ReactNode {
  const t = useWords();
  const { value: link, replace } = useAnswer(readCliLink);
  if (!link) return null;
  return (
    <Section title={t('window.commandLine')}>
      <div className="group">
        <Switch
          label={t('window.linkCli')}
          note={
            link.installed && !link.onPath
              ? t('window.notOnPath', { folder: link.file.replace(/[\\/][^\\/]+$/, '') })
              : link.file
          }
          on={link.installed}
          onChange={async (installed) => replace(await request('cli:link', { installed }))}
        />
      </div>
    </Section>
  );
}
