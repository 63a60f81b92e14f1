import { basename, dirname, join } from 'node:path';
import { msg, sentences, type Text } from '../../messages/message.ts';
import { realPathOf, statOf } from '../../files/disk.ts';
import { existsSync } from '../../files/witness.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import { filesNamed, isExecutable } from '../../host/find-executable.ts';
import { otherNames } from '../../host/lookup.ts';
import { ownVenv, pythonIn } from '../../host/python-environment.ts';
import { isStoreStub } from '../../host/stubs.ts';
import { installFolders } from '../../host/usual-folders.ts';
import { shellWord } from '../../text/shell-words.ts';
import type { VersionAnswer } from './ask-version.ts';
import { checkExecutable, reach, type CommandWish } from './check-executable.ts';
import { absent, ownInspection, skillPath, withWarning, type Gate, type Inspection } from '../inspection.ts';
import { projectVenv, typesOwnVenv } from './python-sites.ts';
import { copiesOf } from './copies.ts';
import type { AgentContext } from '../agent-context.ts';
import type { Finding } from '../report.ts';

export function checkCommand(at: Inspection, wish: CommandWish): Promise<VersionAnswer> {
  const { name, wanted, asksVersion, inferred } = wish;
  if (/^(\/usr)?\/bin\/bash$/.test(name))
    return at.once(`${name} ${at.scope} ${at.thorough} ${wanted}`, () => systemBash(at, wish));
  if (/[\\/]/.test(name)) {
    const file = skillPath(at, name);
    const advice = at.subject.integration
      ? pathAdvice(at, basename(name), at.subject.integration.file)
      : inferred
        ? msg('health.startByName', { name: basename(name) })
        : undefined;
    return statOf(file)
      ? checkExecutable(at, file, wish)
      : Promise.resolve({ state: 'missing', reason: msg('health.notThere', { file }), advice });
  }
  const python = name === 'python3' ? projectVenv(at)?.interpreter : undefined;
  if (python && statOf(python)) return checkExecutable(at, python, wish);
  const own =
    at.subject.bare || at.subject.integration || at.lookup.named.has(name)
      ? undefined
      : ownFolders(at).flatMap((folder) => filesNamed(name, folder, at.host))[0];
  if (own && copiesOf(at, name, at.lookup.own).length === 0)
    return checkExecutable(at, own, wish).then((finding) =>
      typesOwnVenv(at) ? finding : hidden(at, finding, name),
    );
  return at.once(`command ${at.scope} ${at.thorough} ${asksVersion} ${inferred} ${wanted} ${name}`, () =>
    lookUp(at, wish),
  );
}

/** A version manager's folder goes when its version does, and the settings still name it. */
function pathAdvice(at: Inspection, name: string, file: string): Text {
  const [path] = copiesOf(at, name, at.lookup.folders);
  return sentences(
    msg('integrations.correctPath', { file }),
    path && msg('integrations.otherCopy', { name, path }),
  );
}

/** As a `#!` line names it, so that no newer one on the PATH helps. */
async function systemBash(at: Inspection, wish: CommandWish): Promise<Finding> {
  // Git Bash takes that path for its own bash.
  if (at.host.os === 'win32') return { state: 'ok' };
  const finding = await checkExecutable(at, join(at.host.root, wish.name), { ...wish, name: 'bash' });
  return finding.state === 'ok' ? finding : { ...finding, advice: msg('health.namesSystemBash') };
}

async function lookUp(at: Inspection, wish: CommandWish): Promise<VersionAnswer> {
  const { name } = wish;
  const named = at.lookup.named.get(name);
  if (named) {
    const finding = hidden(at, await checkExecutable(at, named, wish), name);
    if (statOf(named)) return finding;
    const advice = msg('health.correctToolPath', { name, file: at.session.places.configFile });
    return { ...finding, reason: msg('health.wrongToolPath', { reason: finding.reason ?? '' }), advice };
  }

  const copies = copiesOf(at, name, at.lookup.folders);
  for (const other of at.agent ? [] : otherNames(at, name))
    copies.push(...copiesOf(at, other, at.lookup.folders));
  // A shell passes over what it may not execute, but stops at anything else.
  const [first = copies[0], ...later] = copies.filter((file) => isExecutable(file, at.host));
  if (!first) return at.agent ? outOfReach(at, at.agent, wish) : offPath(at, name);
  const finding = await checkExecutable(at, first, wish);
  if (finding.state === 'ok' || finding.state === 'unknown' || finding.selectedBy)
    return hidden(at, finding, name);

  const { reason = '' } = finding;
  for (const path of later) {
    // Where /bin is a link to /usr/bin, it is the same file.
    if (realPathOf(dirname(path)) === realPathOf(dirname(first)) && basename(path) === basename(first))
      continue;
    const { state, version } = await checkExecutable(at, path, wish);
    if (state !== 'ok') continue;
    return {
      ...finding,
      reason: msg('health.hides', { reason, copy: version ? `${path} (${version})` : path }),
      hides: { path, version },
      advice: msg('health.unhide', { file: first, folder: dirname(path), name }),
    };
  }
  const own = at.agent && (await checkCommand(ownInspection(at), wish));
  if (own?.state === 'ok' && own.path && own.path !== first && !later.includes(own.path)) {
    const { path, version } = own;
    return {
      ...finding,
      reason: msg('health.offPathCopy', { reason, copy: path }),
      hides: { path, version },
    };
  }
  const python = isStoreStub(first, at.host) && pythonIn(at.lookup, at.host)?.interpreter;
  return python ? { ...finding, reason: msg('health.otherWorks', { reason, file: python }) } : finding;
}

/** The agent finds nothing of that name. Skillbar's own lookup tells whether it is there at all. */
async function outOfReach(at: Inspection, agent: AgentContext, wish: CommandWish): Promise<Finding> {
  const { name } = wish;
  const own = await checkCommand(ownInspection(at), wish);
  const { state, path, version, hiddenFromAgents } = own;
  if (!path && state === 'unknown') return absent(at, msg('health.notInstalled', { name }));
  if (!path || state === 'broken' || state === 'wrong-version') return own;
  const folder = abbreviateHome(dirname(path), at.host.home);
  const reason = !filesNamed(name, dirname(path), at.host).includes(path)
    ? msg('health.otherName', { name, path })
    : agent.isPlain
      ? msg('health.offPath', { name, folder })
      : msg('health.offAgentPath', { name, folder, agent: agent.environment.label });
  return {
    ...(at.host.blind ? absent(at, reason) : { state: 'off-path', reason }),
    path,
    version,
    hiddenFromAgents,
  };
}

/** OpenClaw offers a skill only when one of these is on its own PATH, whatever its commands would find. */
export function closedGate(
  at: Inspection,
  names: readonly string[],
  gate: Gate,
  found: Finding,
): Finding | undefined {
  if (
    names.some(
      (name) =>
        /[\\/]/.test(name) || copiesOf(at, name, gate.path).some((file) => isExecutable(file, at.host)),
    )
  )
    return undefined;
  const { path, version, checkedAs } = found;
  if (!path) return found;
  const name = checkedAs?.name ?? names[0] ?? '';
  const folder = abbreviateHome(dirname(path), at.host.home);
  const reason = msg('health.hiddenByAgent', { name, folder, agent: at.agent?.environment.label ?? '' });
  return { state: 'off-path', path, version, checkedAs, reason };
}

async function offPath(at: Inspection, name: string): Promise<Finding> {
  const folders = at.once('install folders', () => installFolders(at.host).filter(statOf));
  for (const path of at.host.blind ? [] : copiesOf(at, name, folders)) {
    // No lookup found it, so it is only read.
    if ((await reach({ ...at, thorough: false }, path, name)).state !== 'ok') continue;
    const folder = abbreviateHome(dirname(path), at.host.home);
    return { state: 'off-path', path, reason: msg('health.offPath', { name, folder }) };
  }
  const python3 = name === 'python' && copiesOf(at, 'python3', at.lookup.folders).length > 0;
  return absent(at, msg(python3 ? 'health.onlyPython3' : 'health.notInstalled', { name }));
}

/** Marks a tool that Skillbar's runs reach, but that an agent which types its name does not. */
function hidden(at: Inspection, finding: VersionAnswer, name: string): VersionAnswer {
  const { path, state } = finding;
  if (!path || state !== 'ok') return finding;
  const agents = copiesOf(at, name, at.host.path).find((file) => isExecutable(file, at.host));
  if (agents === path) return finding;

  const folder = dirname(path);
  const addition =
    at.host.os === 'win32' ? msg('health.addToPath', { folder }) : `export PATH=${shellWord(folder)}:"$PATH"`;
  const fix = filesNamed(name, folder, at.host).includes(path) ? addition : msg('health.linkAs', { name });
  const miss = agents
    ? msg('health.agentGetsOther', { name, other: agents, path, fix })
    : msg('health.agentFindsNone', { name, path, fix });
  return withWarning({ ...finding, hiddenFromAgents: true }, miss);
}

// A run of the skill has these first on its PATH.
function ownFolders(at: Inspection): string[] {
  const { subject, host } = at;
  return at.once(`own folders ${subject.dir}`, () => {
    const venv = ownVenv(subject, host)?.venv;
    return [
      ...(venv ? [venv.bin] : []),
      ...(existsSync(`${subject.dir}/node_modules/.bin`) ? [join(subject.dir, 'node_modules/.bin')] : []),
    ];
  });
}
