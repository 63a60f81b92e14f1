import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { agentHome } from '../../agents/agent.ts';
import type { CatalogDownload, CatalogEntry } from '../../catalog/catalog.ts';
import { isInside } from '../../files/disk.ts';
import { expandHome } from '../../files/expand-home.ts';
import { satisfies } from '../../health/versions.ts';
import { msg } from '../../messages/message.ts';
import type { Recipe } from '../../skills/recipe.ts';
import type { Skill } from '../../skills/skill.ts';
import { urlFault } from '../download/url-fault.ts';
import type { DownloadTask } from '../plan.ts';
import type { Machine } from './machine.ts';
import { reach } from './path-way.ts';
import { prerequisite } from './toolchain.ts';
import {
  actionFor,
  COST,
  isCommandName,
  isWay,
  makeWay,
  type Attempt,
  type Goal,
  type Origin,
} from './way.ts';

const FORMATS: [RegExp, DownloadTask['format']][] = [
  [/(^|\.)(tar|tar\.gz|tgz)$/i, 'tar'],
  [/(^|\.)(tar\.bz2|tbz2?)$/i, 'tar.bz2'],
  [/(^|\.)(tar\.xz|txz)$/i, 'tar.xz'],
  [/(^|\.)zip$/i, 'zip'],
];

export const DECOMPRESSORS: Partial<Record<DownloadTask['format'], string>> = {
  'tar.bz2': 'bzip2',
  'tar.xz': 'xz',
};

// A recipe can name its system but not its processor, so a skill lists one download for each.
const ARCH_WORDS = {
  x64: /(?<![a-z\d])(x64|x86[_-]64|amd64)(?![a-z\d])/i,
  arm64: /(?<![a-z\d])(arm64|aarch64)(?![a-z\d])/i,
};

export async function catalogDownloadWay(
  machine: Machine,
  goal: Goal,
  entry: CatalogEntry,
  { url, sha256, version, stripComponents = 0, bins, libraries = [] }: CatalogDownload,
  origin: Origin,
): Promise<Attempt> {
  if (goal.wanted && !satisfies(version, goal.wanted))
    return { refused: msg('install.downloadVersion', { version, wanted: goal.wanted }) };
  const lacking = libraries.find((library) => !hasLibrary(machine, library));
  if (lacking) return { refused: msg('install.downloadLibrary', { library: lacking }) };
  const target = join(machine.data, 'tools', folderName(entry.id));
  return downloadWay(machine, goal, origin, {
    url,
    sha256,
    format: formatOf(url),
    stripComponents,
    target,
    bins,
  });
}

export async function skillDownloadWay(
  machine: Machine,
  goal: Goal,
  skill: Skill,
  recipe: Extract<Recipe, { kind: 'download' }>,
  origin: Origin,
): Promise<Attempt> {
  const { host } = machine;
  const { url, sha256, archive, extract, stripComponents = 0, targetDir = '' } = recipe;
  const archs = Object.entries(ARCH_WORDS).filter(([, words]) => words.test(url.split('/').at(-1) ?? ''));
  if (archs.length > 0 && !archs.some(([arch]) => arch === host.arch))
    return { refused: msg('install.downloadArch', { arch: host.arch }) };

  // OpenClaw's skills tell the agent to look in OpenClaw's folder.
  const root = skill.agents.openclaw
    ? join(agentHome('openclaw', host), 'tools', folderName(skill.key ?? skill.name))
    : join(machine.data, 'skill-tools', folderName(skill.name));
  const asked = resolve(root, expandHome(targetDir, host.home));
  const isAllowed = isInside(asked, root) && !/\p{C}/u.test(asked.slice(root.length));
  const commands = skill.needs.flatMap((need) => (need.kind === 'command' ? [need.name] : []));
  // A download may not put its own program in front of one that works.
  const provided = recipe.provides.filter(
    (name) => name === goal.command || (commands.includes(name) && !machine.find(name)),
  );
  const bins = provided.length > 0 || !goal.command ? provided : [goal.command];

  const way = await downloadWay(machine, goal, origin, {
    url,
    sha256,
    format: extract === false ? 'file' : formatOf(archive ?? url),
    stripComponents,
    target: isAllowed ? asked : root,
    bins: bins.filter(isCommandName),
  });
  if ('refused' in way || isAllowed) return way;
  return { ...way, notes: [...way.notes, msg('install.downloadFolder')] };
}

async function downloadWay(
  machine: Machine,
  goal: Goal,
  origin: Origin,
  download: Omit<DownloadTask, 'kind' | 'linkInto'>,
): Promise<Attempt> {
  const { sha256, stripComponents, format } = download;
  const fault = urlFault(download.url, sha256 !== undefined);
  if (fault) return { refused: msg('install.downloadAddress', { fault }) };
  if (sha256 !== undefined && !/^[\da-f]{64}$/i.test(sha256)) return { refused: msg('install.downloadSha') };
  if (!Number.isInteger(stripComponents) || stripComponents < 0)
    return { refused: msg('install.downloadStrip') };
  if (/\.(dmg|pkg|msi|deb|rpm|7z|(?<!\.tar\.)(gz|xz|bz2)|zst)$/i.test(download.url) && format === 'file')
    return { refused: msg('install.downloadKind') };

  const program = DECOMPRESSORS[format];
  const unpacker = program && !machine.find(program) && (await prerequisite(machine, program, goal.waiting));
  if (unpacker && !isWay(unpacker)) return { refused: msg('install.downloadProgram', { program }) };

  const linkInto = machine.userBin;
  return makeWay({
    ...origin,
    ...reach(machine, download.bins.length > 0 ? linkInto : undefined, goal),
    tool: goal.tool,
    action: actionFor(goal),
    via: 'download',
    task: {
      kind: 'download',
      ...download,
      url: new URL(download.url).href,
      sha256: sha256?.toLowerCase(),
      linkInto,
    },
    notes: [
      ...(sha256 ? [] : [msg('install.noChecksum')]),
      ...(goal.path && dirname(goal.path) !== linkInto
        ? [msg('install.oldCopyBehind', { path: goal.path })]
        : []),
    ],
    leaves: goal.command ? { command: goal.command, folder: linkInto } : undefined,
    before: unpacker ? [unpacker] : [],
    cost: COST.download,
  });
}

function hasLibrary({ host, isBare }: Machine, library: string): boolean {
  if (isBare) return library === 'libc.so.6';
  const triple = `${host.arch === 'arm64' ? 'aarch64' : 'x86_64'}-linux-gnu`;
  const folders = ['lib', 'usr/lib'].flatMap((lib) => [lib, `${lib}64`, `${lib}/${triple}`]);
  return folders.some((folder) => existsSync(join(host.root, folder, library)));
}

function formatOf(name: string): DownloadTask['format'] {
  return FORMATS.find(([ending]) => ending.test(name.replace(/[?#].*/, '')))?.[1] ?? 'file';
}

function folderName(name: string): string {
  return name.replace(/^\.|[^\w.\u00c0-\u1fff\u3040-\ud7ff-]/g, '_').slice(0, 80);
}
