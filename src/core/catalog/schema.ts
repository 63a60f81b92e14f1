import * as z from 'zod';
import { attempt } from '../files/disk.ts';
import { MANAGERS, RULES } from './managers/list.ts';
import type { CatalogEntry } from './catalog.ts';

const os = z.enum(['linux', 'darwin', 'win32']);
const command = z.string().regex(/^\w[\w.+-]*$/, 'Expected a plain command name, with no folder or space');
const version = z
  .string('Expected a version in quotes, such as "1.20"')
  .regex(/^\d+(\.\d+){0,2}$/, 'Expected a version such as "1.20"');
const pattern = z.string().refine(isRegExp, { error: 'Expected a regular expression', abort: true });
const versionPattern = pattern.refine(hasGroup, 'Expected the version in a group, as in (\\S+)');
const page = z.url({ protocol: /^https?$/, error: 'Expected an http or https address' });

const packageName = z
  .string()
  .regex(/^[\w@][\w@.+/~-]*(\[[\w,-]+\])?$/, 'Expected one package name, with no option or space')
  .refine((name) => !name.includes('..'), 'Expected a package name, not a path');

const catalogPackage = z.strictObject({
  manager: z.enum(MANAGERS),
  name: packageName,
  with: z.array(packageName).min(1).optional(),
  cask: z.boolean().optional(),
  os: z.array(os).min(1).optional(),
  distros: z
    .array(
      z.string().regex(/^[a-z][\w.-]*(:\d[\d.]*)?$/, 'Expected an os-release id, as debian or debian:13'),
    )
    .min(1)
    .optional(),
  toolchain: version.optional(),
  renames: z.record(command, command).optional(),
});

const download = z.strictObject({
  os,
  arch: z.enum(['x64', 'arm64', 'arm', 'ia32', 'ppc64', 'riscv64', 's390x', 'loong64']),
  url: page,
  sha256: z.string().regex(/^[\da-f]{64}$/i, 'Expected the 64 hexadecimal digits of a SHA-256'),
  version: z.string('Expected a version in quotes, such as "1.20"').min(1),
  stripComponents: z.int().min(0).optional(),
  bins: z.array(z.string().refine(staysInside, 'Expected a path inside the unpacked folder')).min(1),
  libraries: z.array(z.string().regex(/^[\w.+-]+$/, 'Expected a file name, as libc.so.6')).optional(),
});

/** One tool, shipped or from the user's config, where only `id` is required. */
export const catalogEntrySchema: z.ZodType<CatalogEntry> = z
  .strictObject({
    id: command,
    commands: z.array(command).min(1).optional(),
    description: z.string().default(''),
    homepage: page.or(z.literal('')).default(''),
    sources: z.array(page).default([]),
    os: z.array(os).min(1).optional(),
    probe: z
      .strictObject({ args: z.array(z.string()).min(1), pattern: versionPattern.optional() })
      .optional(),
    namesake: z
      .strictObject({
        command,
        description: z.string(),
        path: pattern.optional(),
        output: pattern.optional(),
      })
      .optional(),
    aliasOf: command.optional(),
    packages: z.array(catalogPackage).default([]),
    downloads: z.array(download).optional(),
    permissions: z
      .strictObject({
        network: z.boolean().optional(),
        read: z.array(z.string()).optional(),
        write: z.array(z.string()).optional(),
        env: z.array(z.string()).optional(),
      })
      .optional(),
  })
  .transform((entry) => ({ ...entry, commands: entry.commands ?? [entry.id] }))
  .superRefine((entry, context) => {
    for (const [path, message] of contradictions(entry)) context.addIssue({ code: 'custom', path, message });
  });

function* contradictions(entry: CatalogEntry): Generator<[path: (string | number)[], message: string]> {
  const { commands, namesake } = entry;
  const notACommand = `Expected one of the entry's commands: ${commands.join(', ')}`;
  if (namesake && !commands.includes(namesake.command)) yield [['namesake', 'command'], notACommand];
  if (namesake && !namesake.path && !namesake.output) yield [['namesake'], 'Expected a path or an output'];
  if (namesake?.output && !entry.probe) yield [['namesake', 'output'], 'An output needs a probe to print it'];
  for (const [index, { manager, cask, renames = {}, with: others }] of entry.packages.entries()) {
    if (cask && manager !== 'brew') yield [['packages', index, 'cask'], 'Only brew has casks'];
    if (others && RULES[manager].oneAtATime)
      yield [['packages', index, 'with'], `${manager} installs one package at a time`];
    for (const name of Object.keys(renames)) {
      if (!commands.includes(name)) yield [['packages', index, 'renames', name], notACommand];
    }
  }
}

function isRegExp(source: string): boolean {
  return attempt(() => new RegExp(source)) !== undefined;
}

function hasGroup(source: string): boolean {
  // With an empty alternative it matches, and the match has a place for every group.
  return (new RegExp(`${source}|`).exec('')?.length ?? 0) > 1;
}

function staysInside(path: string): boolean {
  return !/^([\\/]|\w:|$)/.test(path) && !path.split(/[\\/]/).includes('..');
}
