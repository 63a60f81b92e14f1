import { readOpenClawConfig } from '../../agents/known/openclaw-config.ts';
import { KINDS } from '../../health/kinds/kinds.ts';
import { msg, sentences, type Text } from '../../messages/message.ts';
import { english } from '../../messages/speaker.ts';
import type { Recipe } from '../../skills/recipe.ts';
import { abbreviateHome } from '../../text/abbreviate-home.ts';
import { oneLine } from '../../text/plain-text.ts';
import { shellWord } from '../../text/shell-words.ts';
import { clauses } from '../fixes/fix.ts';
import type { Machine } from '../fixes/machine.ts';
import { hasOwnRemedy, isInstallable, type Gap } from '../gap.ts';
import type { Candidates } from './candidates.ts';
import type { GapGroup } from './groups.ts';

/** Why no command meets a need, and what the user can do. `reason` is the check's own. */
interface Advice {
  reason?: Text;
  why?: Text;
  advice?: Text;
}

export function adviceFor(
  machine: Machine,
  want: GapGroup,
  gap: Gap,
  { refusals, asRoot }: Candidates,
): Advice {
  const { dependency, skill } = gap;
  const { state } = dependency;
  const name = oneLine(dependency.name, 80);
  const text = dependency.reason ?? name;
  const reason = /[.!?]$/.test(english(text)) ? text : msg('install.sentence', { text });
  if (!isInstallable(dependency)) return { reason, advice: settingAdvice(machine, gap) };
  if (dependency.advice && hasOwnRemedy(machine, dependency) && refusals.length === 0)
    return { reason, advice: dependency.advice };
  const none = msg(state === 'wrong-version' ? 'install.noUpgrade' : 'install.noInstall', { name });
  const page = homepageFor(machine, gap, want);
  return {
    reason: state === 'missing' ? undefined : reason,
    why: msg('install.sentence', {
      text: refusals.length > 0 ? msg('common.labelled', { subject: none, detail: clauses(refusals) }) : none,
    }),
    advice: asRoot
      ? msg('install.askAdministrator', { line: asRoot })
      : page
        ? msg('install.seePage', { page })
        : manualOf(want)
          ? msg('install.followSkill', { path: oneLine(abbreviateHome(skill.path, machine.host.home)) })
          : msg('install.byHand'),
  };
}

/** What to do about a need that no command can meet. */
export function settingAdvice(machine: Machine, gap: Gap): Text {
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
    default:
      return msg('install.createFile', { name, skill: oneLine(gap.skill.name, 80) });
  }
}

/** The page of the tool or the key, else the skill's own. */
export function homepageFor(
  machine: Machine,
  { dependency, skill }: Gap,
  want?: GapGroup,
): string | undefined {
  const { catalog } = machine;
  const { kind, name, anyOf = [name] } = dependency;
  if (kind === 'env') return catalog.keyPage(name) ?? httpsOnly(skill.homepage);
  if (KINDS[kind].is !== 'tool') return undefined;
  const entry =
    anyOf.map((each) => catalog.byCommand(each)).find(Boolean) ??
    (kind === 'package' && catalog.byPackage(name));
  if (entry) return entry.homepage;
  return httpsOnly(want && manualOf(want)?.url) ?? httpsOnly(skill.homepage);
}

function manualOf({ recipes }: GapGroup): Extract<Recipe, { kind: 'manual' }> | undefined {
  return [...recipes.values()].flat().find((recipe) => recipe.kind === 'manual');
}

function variableAdvice(machine: Machine, { dependency, skill }: Gap): Text {
  const name = oneLine(dependency.name, 80);
  const page = machine.catalog.keyPage(dependency.name);
  const home = httpsOnly(skill.homepage);
  const what = msg(/KEY|TOKEN|SECRET/i.test(name) ? 'install.whereToGet' : 'install.whatItHolds');
  const ask = home
    ? msg('install.instructionsOrPageSay', { page: home, what })
    : msg('install.instructionsSay', { what });

  return sentences(
    page ? msg('install.getKey', { page }) : ask,
    msg('key.runSetKey', { name: shellWord(name) }),
  );
}

function httpsOnly(address: string | undefined): string | undefined {
  return address && /^https:\/\/[!-~]{1,200}$/.test(address) ? address : undefined;
}
