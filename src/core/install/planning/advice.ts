import { english } from '../../messages/speaker.ts';
import { readOpenClawConfig } from '../../agents/known/openclaw-config.ts';
import { abbreviateHome } from '../../text/abbreviate-home.ts';
import type { Recipe } from '../../skills/recipe.ts';
import { oneLine } from '../../text/plain-text.ts';
import { shellWord } from '../../text/shell-words.ts';
import type { Finding } from './find-ways.ts';
import { hasOwnRemedy, isInstallable, type Gap } from '../gap.ts';
import type { Want } from './wants.ts';
import type { Machine } from '../ways/machine.ts';
import { profileOf } from '../ways/path-way.ts';

/** Why no command meets a need, and what the user can do. */
interface Advice {
  why: string;
  advice?: string;
}

export function adviceFor(machine: Machine, want: Want, gap: Gap, { refusals, asRoot }: Finding): Advice {
  const { dependency, skill } = gap;
  const name = oneLine(dependency.name, 80);
  const reason = sentence(english(dependency.reason) ?? `${name} is ${dependency.state}`);
  if (!isInstallable(dependency)) return { why: reason, advice: settingAdvice(machine, gap) };
  if (dependency.advice && hasOwnRemedy(machine, dependency) && refusals.length === 0)
    return { why: reason, advice: english(dependency.advice) };
  const causes = refusals.length > 0 ? `: ${refusals.join('; ')}` : '';
  const page = homepageFor(machine, gap, want);
  const lead = dependency.state === 'missing' ? '' : `${reason} `;
  const verb = dependency.state === 'wrong-version' ? 'upgrade' : 'install';
  const why = `${lead}No way to ${verb} ${name} on this machine is known${causes}.`;
  if (asRoot) return { why, advice: `Ask an administrator to run \`${asRoot}\` as root.` };
  return {
    why,
    advice: page
      ? `See ${page}`
      : manualOf(want)
        ? `Follow the instructions in ${oneLine(abbreviateHome(skill.path, machine.host.home))}.`
        : 'Install it by hand, or add it to `catalog` in your config.',
  };
}

/** What to do about a need that no command can meet. */
export function settingAdvice(machine: Machine, gap: Gap): string {
  const name = oneLine(gap.dependency.name, 80);
  const openClawConfig = machine.once("OpenClaw's config", () =>
    abbreviateHome(readOpenClawConfig(machine.host).file, machine.host.home),
  );
  switch (gap.dependency.kind) {
    case 'env':
      return variableAdvice(machine, gap, openClawConfig);
    case 'config':
      return `Set ${name} in ${openClawConfig}.`;
    case 'mcp':
      return `Add an MCP server named ${name} to the agent's settings.`;
    case 'skill':
      return `Add the skill ${name}, or see what it lacks: skillbar status ${shellWord(name)}`;
    default:
      return `Create ${name}, or install ${oneLine(gap.skill.name, 80)} again with all its files.`;
  }
}

/** The page of the tool or the key, else the skill's own. */
export function homepageFor(machine: Machine, { dependency, skill }: Gap, want?: Want): string | undefined {
  const { catalog } = machine;
  const { kind, name, anyOf = [name] } = dependency;
  if (kind === 'env') return catalog.keyPage(name) ?? httpsOnly(skill.homepage);
  if (kind !== 'command' && kind !== 'any-command' && kind !== 'package') return undefined;
  const entry =
    anyOf.map((each) => catalog.byCommand(each)).find(Boolean) ??
    (kind === 'package' && catalog.byPackage(name));
  if (entry) return entry.homepage;
  return httpsOnly(want && manualOf(want)?.url) ?? httpsOnly(skill.homepage);
}

function manualOf({ recipes }: Want): Extract<Recipe, { kind: 'manual' }> | undefined {
  return [...recipes.values()].flat().find((recipe) => recipe.kind === 'manual');
}

function variableAdvice(machine: Machine, { dependency, skill }: Gap, openClawConfig: string): string {
  const { host } = machine;
  const name = oneLine(dependency.name, 80);
  const page = machine.catalog.keyPage(dependency.name);
  const home = httpsOnly(skill.homepage);
  const isKey = /KEY|TOKEN|SECRET/i.test(name);
  const get = page
    ? `Get a key at ${page}.`
    : `The skill's instructions${home ? `, or ${home},` : ''} should say ${isKey ? 'where to get it' : 'what it must hold'}.`;

  const profile = machine.once('profile', () => profileOf(host));
  const line = profile?.endsWith('.fish')
    ? `set -gx ${name} …`
    : profile?.endsWith('cshrc')
      ? `setenv ${name} …`
      : `export ${name}=…`;
  const shell =
    host.os === 'win32'
      ? `Set it with \`setx ${name} …\``
      : `Set it with \`${line}\` in ${profile ? abbreviateHome(profile, host.home) : "your shell's profile"}`;
  const field = skill.primaryEnv === dependency.name ? 'apiKey' : `env.${name}`;
  const entry = `skills.entries.${oneLine(skill.key ?? skill.name, 80)}.${field}`;
  return `${get} ${shell}${skill.agents.openclaw ? `, or as ${entry} in ${openClawConfig}` : ''}.`;
}

function httpsOnly(address: string | undefined): string | undefined {
  return address && /^https:\/\/[!-~]{1,200}$/.test(address) ? address : undefined;
}

function sentence(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`;
}
