import { join } from 'node:path';
import { textsAt } from '../../files/data.ts';
import { realPathOf } from '../../files/disk.ts';
import { existsSync } from '../../files/witness.ts';
import { msg } from '../../messages/message.ts';
import { dotenv } from '../formats/env-files.ts';
import type { Agent } from '../model/definition.ts';
import { environmentFrom, sessionKeyFile } from '../model/environment.ts';
import { borrowed, byName, pathNamedBy, userPath, type Place, type View } from '../model/view.ts';

/** From its manual. It has not been run. */
export const hermes: Agent = {
  name: 'Hermes',
  home: (host) => pathNamedBy('HERMES_HOME', host) ?? join(host.home, '.hermes'),
  views: async (place) => [await hermesView(place)],
};

async function hermesView({ host, home, project, settings }: Place): Promise<View> {
  const [configFile, file] = [join(home, 'config.yaml'), join(home, '.env')];
  const yaml = existsSync(configFile) ? await import('yaml') : undefined;
  const config = yaml && settings(configFile, (text): unknown => yaml.parse(text, { logLevel: 'error' }));
  const env = settings(file, dotenv) ?? {};
  const pathsAt = (key: string): string[] =>
    textsAt(config, 'skills', key).map((written) =>
      userPath(
        written.replace(/\$\{(\w+)\}/g, (whole, name: string) => env[name] ?? host.env[name] ?? whole),
        host,
        home,
      ),
    );
  const isTrusted =
    project && pathsAt('trusted_project_dirs').map(realPathOf).includes(realPathOf(project.root));
  const inProject = project
    ? ['.hermes', '.agents'].map((folder) => ({
        dir: join(project.root, folder, 'skills'),
        project: project.root,
        off: isTrusted ? undefined : msg('agents.untrusted', { agent: hermes.name, dir: project.root }),
      }))
    : [];
  const own = [join(home, 'skills'), ...pathsAt('create_dir'), ...pathsAt('external_dirs')];
  const keyFile = sessionKeyFile(hermes.name, file, 'dotenv');
  return {
    roots: borrowed([...inProject, ...own.map((dir) => ({ dir }))]),
    depth: Infinity,
    nameOf: byName,
    environment: () => environmentFrom(host, { label: hermes.name, keyFile }, [host, { file, env }]),
  };
}
