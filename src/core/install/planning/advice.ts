import { AGENT_NAMES } from '../../agents/agent.ts';
import { readOpenClawConfig } from '../../agents/known/openclaw-config.ts';
import { groupBy } from '../../text/group-by.ts';
import { KINDS } from '../../health/kinds/kinds.ts';
import type { Dependency } from '../../health/report.ts';
import type { Advice } from '../../health/results.ts';
import { allOf, msg, sentences, type Text } from '../../messages/message.ts';
import { english } from '../../messages/speaker.ts';
import { needKey } from '../../skills/need.ts';
import type { Recipe } from '../../skills/recipe.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import { fullName } from '../../text/full-name.ts';
import { oneLine } from '../../text/plain-text.ts';
import { shellWord } from '../../text/shell-words.ts';
import { describeTask } from '../describe-task.ts';
import { chainOf, clauses } from '../fixes/fix.ts';
import type { Machine } from '../fixes/machine.ts';
import { recipesFor } from '../fixes/skill.ts';
import { hasOwnRemedy, isInstallable, type Choice, type Gap } from '../gap.ts';
import { signingInWith } from '../keys/agent-login.ts';
import type { Fix, Unfixable } from '../plan.ts';
import { refsOf } from './lay-out.ts';

/** For each gap, the command that would fix it here, or else advice. */
export function reportAdvice(machine: Machine, choices: readonly Choice[]): Map<Dependency, Advice> {
  const all = new Map<Dependency, Advice>();
  for (const choice of choices) {
    const [fix] = choice.fixes;
    const line = fix && lineOf(machine, fix);
    for (const gap of choice.gaps) {
      const { dependency, skill } = gap;
      let { advice } = dependency;
      if (!hasOwnRemedy(machine, dependency)) {
        const none = fix || dependency.state === 'ok' ? undefined : adviceFor(machine, choice, gap);
        advice = fix?.doubt ?? advice ?? (none?.why ? sentences(none.why, none.advice) : none?.advice);
      }
      all.set(dependency, {
        install: fix && (line ?? `skillbar install-missing ${shellWord(oneLine(fullName(skill)))}`),
        installSource: fix?.source,
        homepage: fix?.homepage ?? homepageFor(machine, gap),
        advice,
      });
    }
  }
  return all;
}

/** The gaps that have no fix, with one entry for the skills that get the same advice. */
export function unfixableOf(machine: Machine, choices: Choice[]): Unfixable[] {
  const each = choices.flatMap((choice) =>
    choice.gaps.map((gap): Unfixable => {
      const { dependency } = gap;
      const { name, state, origin, reason: text = oneLine(name, 80) } = dependency;
      const { why, advice } = adviceFor(machine, choice, gap);
      const reason = /[.!?]$/.test(english(text)) ? text : msg('install.sentence', { text });
      return {
        need: needKey(dependency),
        tool: name,
        skills: refsOf([gap]),
        lacks: why ? (choice.asRoot ? 'rights' : 'recipe') : isInstallable(dependency) ? 'remedy' : 'setting',
        why: sentences(why && state === 'missing' ? undefined : reason, why),
        advice,
        homepage: homepageFor(machine, gap),
        declared: origin === 'declared',
      };
    }),
  );
  return [...groupBy(each, ({ need, why, advice }) => JSON.stringify([need, why, advice])).values()]
    .map((group) => ({
      ...group[0],
      skills: group.flatMap(({ skills }) => skills),
      declared: group.some(({ declared }) => declared),
    }))
    .sort((a, b) => Number(b.declared) - Number(a.declared) || b.skills.length - a.skills.length);
}

/** The fix and all that it takes as one line. Undefined when a part of it is no line for a shell. */
function lineOf({ host }: Machine, fix: Fix): string | undefined {
  const tasks = chainOf(fix).flatMap(({ optional, task }) => (optional ? [] : task));
  if (tasks.some((task) => 'text' in task && task.text.includes('\n'))) return undefined;
  const lines = tasks.map((task) => describeTask(task, host));
  return lines.every((line) => typeof line === 'string')
    ? [...new Set(lines)].join(host.os === 'win32' ? '; ' : ' && ')
    : undefined;
}

/** Why no command meets a need, where one might have, and what the user can do. */
function adviceFor(machine: Machine, { refusals, asRoot }: Choice, gap: Gap): { why?: Text; advice: Text } {
  const { dependency, skill } = gap;
  const { state } = dependency;
  const name = oneLine(dependency.name, 80);
  if (!isInstallable(dependency)) return { advice: settingAdvice(machine, gap) };
  if (dependency.advice && hasOwnRemedy(machine, dependency) && refusals.length === 0)
    return { advice: dependency.advice };
  const none = msg(state === 'wrong-version' ? 'install.noUpgrade' : 'install.noInstall', { name });
  const page = homepageFor(machine, gap);
  return {
    why: msg('install.sentence', {
      text: refusals.length > 0 ? msg('common.labelled', { subject: none, detail: clauses(refusals) }) : none,
    }),
    advice: asRoot
      ? msg('install.askAdministrator', { line: asRoot })
      : page
        ? msg('install.seePage', { page })
        : manualOf(machine, gap)
          ? msg('install.followSkill', { path: oneLine(abbreviateHome(skill.path, machine.host.home)) })
          : msg('install.byHand'),
  };
}

/** What to do about a need that no command can meet. */
function settingAdvice(machine: Machine, gap: Gap): Text {
  const name = oneLine(gap.dependency.name, 80);
  const openClawConfig = machine.once("OpenClaw's config", () =>
    abbreviateHome(readOpenClawConfig(machine.host).file, machine.host.home),
  );
  switch (gap.dependency.kind) {
    case 'env':
      return variableAdvice(machine, gap);
    case 'config':
      return msg('install.setConfig', { name, file: openClawConfig });
    case 'mcp':
      return msg('install.addServer', { name });
    case 'skill':
      return msg('install.addSkill', { name, word: shellWord(name) });
    case 'plugin':
      return gap.dependency.advice ?? '';
    default:
      if (gap.skill.integration) return msg('integrations.correctPath', { file: gap.skill.integration.file });
      return msg('install.createFile', { name, skill: oneLine(gap.skill.name, 80) });
  }
}

/** The page of the tool or the key, else the skill's own. */
function homepageFor(machine: Machine, gap: Gap): string | undefined {
  const { dependency, skill } = gap;
  const { catalog } = machine;
  const { kind, name, anyOf = [name] } = dependency;
  if (kind === 'env') return catalog.keyPage(name) ?? httpsOnly(skill.homepage);
  if (KINDS[kind].is !== 'tool') return undefined;
  const entry =
    anyOf.map((each) => catalog.byCommand(each)).find(Boolean) ??
    (kind === 'package' && catalog.byPackage(name));
  if (entry) return entry.homepage;
  return httpsOnly(manualOf(machine, gap)?.url) ?? httpsOnly(skill.homepage);
}

function manualOf(
  machine: Machine,
  { skill, dependency }: Gap,
): Extract<Recipe, { kind: 'manual' }> | undefined {
  const { name, anyOf = [name] } = dependency;
  if (!skill.recipes.some(({ kind }) => kind === 'manual')) return undefined;
  return anyOf.flatMap((each) => recipesFor(machine, skill, each)).find((recipe) => recipe.kind === 'manual');
}

function variableAdvice(machine: Machine, { dependency, skill }: Gap): Text {
  const name = oneLine(dependency.name, 80);
  const page = machine.catalog.keyPage(dependency.name);
  const home = httpsOnly(skill.homepage);
  const what = msg(/KEY|TOKEN|SECRET/i.test(name) ? 'install.whereToGet' : 'install.whatItHolds');
  const ask = home
    ? msg('install.instructionsOrPageSay', { page: home, what })
    : msg('install.instructionsSay', { what });

  const logins = signingInWith(name, dependency.lackedBy ?? []).map((id) => AGENT_NAMES[id]);
  return sentences(
    page ? msg('install.getKey', { page }) : ask,
    msg('key.runSetKey', { name: shellWord(name) }),
    logins.length > 0 && msg('key.agentLogin', { agents: allOf(logins), name }),
    logins.length > 0 && msg('key.agentLogin.next'),
  );
}

function httpsOnly(address: string | undefined): string | undefined {
  return address && /^https:\/\/[!-~]{1,200}$/.test(address) ? address : undefined;
}
