import { dirname, join } from 'node:path';
import { addOnOf, type Ability, type Ask } from '../../catalog/abilities.ts';
import { realPathOf } from '../../files/disk.ts';
import { expandHome } from '../../files/home-path.ts';
import { homebrewPrefixes } from '../../host/usual-folders.ts';
import { msg } from '../../messages/message.ts';
import type { Inspection } from '../inspection.ts';
import { ask } from '../programs/ask.ts';
import { reach } from '../programs/check-executable.ts';
import { copiesOf } from '../programs/copies.ts';
import type { Finding } from '../report.ts';
import type { NeedKind } from '../../skills/need.ts';

type Asked = Extract<Ability, { ask: Ask }>;
type Answer = 'yes' | 'no' | 'unsure';

const NETWORK_TIMEOUT_SECONDS = 10;

/** Undefined when the tool has the ability. A question that gets no answer is a warning, and no alarm. */
export async function askAbility(
  at: Inspection,
  ability: Asked,
  { name, path }: Tool,
): Promise<Finding | undefined> {
  const { env, namedOnly } = at.host;
  if (ability.lacks === 'sign-in' && ability.variables.some((each) => env[each] || namedOnly[each]))
    return undefined;
  const answer = await answerOf(at, ability, name, path);
  if (answer === 'yes') return undefined;
  if (answer === 'unsure') {
    const doubt =
      ability.lacks === 'sign-in'
        ? msg('health.signInUnsure', { name })
        : msg('health.abilityUnsure', { name, ability: ability.id });
    return { state: 'ok', warnings: [doubt] };
  }

  if (ability.lacks === 'sign-in') {
    return {
      state: 'broken',
      reason: msg('health.signedOut', { name }),
      remedy: { kind: 'command', purpose: 'sign-in', argv: [path, ...ability.fix] },
    };
  }
  if (ability.lacks === 'form') {
    const { instead, source } = ability;
    return {
      state: 'broken',
      reason: msg('health.lacksForm', { file: path, ability: ability.id }),
      advice: instead ? msg('health.useInstead', { instead, source }) : msg('health.mustChange', { source }),
    };
  }
  const { id, entry, lacks, source } = ability;
  const reason = msg(lacks === 'option' ? 'health.lacksOption' : 'health.lacksFeature', {
    file: path,
    ability: id,
  });
  // Homebrew keeps GNU's tools under their plain names apart, so as not to hide the system's.
  const apart = entry
    ? homebrewPrefixes(at.host).map((prefix) =>
        join(prefix, 'opt', entry.replace('gnu-grep', 'grep'), 'libexec/gnubin'),
      )
    : [];
  for (const copy of copiesOf(at, name, [...at.lookup.folders, ...apart])) {
    if ((await answerOf(at, ability, name, copy)) !== 'yes') continue;
    return {
      state: 'broken',
      reason: msg('health.otherWorks', { reason, file: copy }),
      advice: msg('health.putFirst', { folder: dirname(copy) }),
      hides: { path: copy },
    };
  }
  if (entry) {
    const advice = msg('health.installForAbility', { entry });
    return { state: 'broken', reason, advice, remedy: { kind: 'tool', id: entry } };
  }
  const apt = addOnOf(id);
  const isSystems = at.host.os === 'linux' && dirname(realPathOf(path)) === join(at.host.root, 'usr/bin');
  return {
    state: 'broken',
    reason,
    advice: msg('health.getFeature', { name, ability: id, source }),
    remedy: apt && isSystems ? { kind: 'apt', name: apt } : undefined,
  };
}

async function answerOf(
  at: Inspection,
  { id, ask: question }: Asked,
  name: string,
  file: string,
): Promise<Answer> {
  const { args, yes, no, network, files = [] } = question;
  const reached = await reach(at, file, name);
  if (reached.state !== 'ok') return 'unsure';
  const { home, env } = at.host;
  const settings = files.map((path) =>
    expandHome(
      path.replace('~/.config', (usual) => env.XDG_CONFIG_HOME || usual),
      home,
    ),
  );
  const answer = await ask<Answer>(at, {
    topic: `ability ${id}`,
    argv: [reached.start, ...args],
    dependsOn: [...reached.dependsOn, ...settings],
    ...(network
      ? { needsNetwork: true, timeoutSeconds: NETWORK_TIMEOUT_SECONDS }
      : { isSteady: (given) => given === 'yes' }),
    read({ code, stdout, stderr, timedOut, startError }) {
      const says = (pattern: string): boolean => new RegExp(pattern).test(stdout + stderr);
      if (timedOut || startError) return 'unsure';
      if (no) return says(no) ? 'no' : code === 0 ? 'yes' : 'unsure';
      return (yes ? says(yes) : code === 0) ? 'yes' : 'no';
    },
  });
  return answer ?? 'unsure';
}

/** A command or library that was found to work. */
export interface Tool {
  kind: NeedKind;
  name: string;
  /** As its finding gives it. */
  path: string;
}
