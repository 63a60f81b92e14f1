import type { Catalog } from '../../catalog/catalog.ts';
import type { Need } from '../../skills/need.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import { familyOf } from '../vocabulary/commands.ts';
import { normalName } from '../vocabulary/python.ts';

// Every need is stored, checked and printed. One absent file is enough to raise the alarm.
const MAX_FILES = 6;
const MAX_MENTIONS = 6;

/**
 * The findings that add something to what the skill declares, the required ones first. `stricter` are those that it
 * declares, but not in this version, under this name or for a script to load.
 */
export function undeclared(
  found: Need[],
  skill: SkillDefinition,
  catalog: Catalog,
): { needs: Need[]; stricter: Need[] } {
  const declared = new Set(skill.needs.flatMap((need) => identities(need, catalog)));
  const fresh = found.filter((need) => !identities(need, catalog).some((identity) => declared.has(identity)));
  const files = new Set(
    fresh
      .filter(({ kind }) => kind === 'file')
      .sort((a, b) => Number(b.required) - Number(a.required))
      .slice(0, MAX_FILES),
  );
  const kept = fresh.filter((need) => need.kind !== 'file' || files.has(need));
  const mentions = kept
    .filter(({ required }) => !required)
    .sort((a, b) => Number(b.kind === 'file') - Number(a.kind === 'file'));
  const stricter = found.filter(
    (need) =>
      need.required &&
      !fresh.includes(need) &&
      (need.kind === 'command'
        ? need.wanted !== undefined ||
          /^python(?!3$)/.test(need.name) ||
          // An agent's own rg may be out of a script's reach.
          (need.name === 'rg' && need.evidence?.some(({ file }) => !file.endsWith('.md')))
        : need.kind === 'node' && need.evidence?.some(({ file }) => /\.[cm]?[jt]s$/.test(file))),
  );
  const required = kept.filter((need) => need.required);
  return { needs: [...required, ...mentions.slice(0, MAX_MENTIONS)], stricter };
}

function identities(need: Need, catalog: Catalog): string[] {
  const command = (name: string): string => `command:${familyOf(name)}`;
  const python = (): string => `python:${normalName(need.name)}`;
  switch (need.kind) {
    case 'command':
      return [command(need.name)];
    case 'any-command':
      return need.anyOf.map(command);
    case 'python':
      return [python()];
    case 'package':
      return [
        command(need.name),
        python(),
        `node:${need.name}`,
        ...(catalog.byPackage(need.name)?.commands.map(command) ?? []),
      ];
    default:
      return [`${need.kind}:${need.name.replace(/^(?:\.|\{baseDir\})\//, '')}`];
  }
}
