import { dirname, join, resolve } from 'node:path';
import { agentHome } from '../../agents/agent.ts';
import type { CatalogDownload, CatalogEntry } from '../../catalog/catalog.ts';
import { isInside } from '../../files/disk.ts';
import { expandHome } from '../../files/home-path.ts';
import { existsSync } from '../../files/witness.ts';
import { satisfies } from '../../health/versions.ts';
import { msg } from '../../messages/message.ts';
import type { Recipe } from '../../skills/recipe.ts';
import type { Skill } from '../../skills/skill.ts';
import { urlFault } from '../download/url-fault.ts';
import type { DownloadTask } from '../plan.ts';
import {
  actionFor,
  COST,
  isCommandName,
  isFix,
  makeFix,
  type Candidate,
  type Origin,
  type ToolNeed,
} from './fix.ts';
import type { Machine } from './machine.ts';
import { reach } from './path.ts';
import { prerequisite } from './toolchain.ts';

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

export async function catalogDownloadFix(
  machine: Machine,
  need: ToolNeed,
  entry: CatalogEntry,
  { url, sha256, version, stripComponents = 0, bins, libraries = [] }: CatalogDownload,
  origin: Origin,
): Promise<Candidate> {
  if (need.wanted && !satisfies(version, need.wanted))
    return { refused: msg('install.downloadVersion', { version, wanted: need.wanted }) };
  const lacking = libraries.find((library) => !hasLibrary(machine, library));
  if (lacking) return { refused: msg('install.downloadLibrary', { library: lacking }) };
  const target = join(machine.data, 'tools', folderName(entry.id));
  return downloadFix(machine, need, origin, {
    url,
    sha256,
    format: formatOf(url),
    stripComponents,
    target,
    bins,
  });
}

export async function skillDownloadFix(
  machine: Machine,
  need: ToolNeed,
  skill: Skill,
  recipe: Extract<Recipe, { kind: 'download' }>,
  origin: Origin,
): Promise<Candidate> {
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
    (name) => name === need.command || (commands.includes(name) && !machine.find(name)),
  );
  const bins = provided.length > 0 || !need.command ? provided : [need.command];

  const fix = await downloadFix(machine, need, origin, {
    url,
    sha256,
    format: extract === false ? 'file' : formatOf(archive ?? url),
    stripComponents,
    target: isAllowed ? asked : root,
    bins: bins.filter(isCommandName),
  });
  if ('refused' in fix || isAllowed) return fix;
  return { ...fix, notes: [...fix.notes, msg('install.downloadFolder')] };
}

async function downloadFix(
  machine: Machine,
  need: ToolNeed,
  origin: Origin,
  download: Omit<DownloadTask, 'kind' | 'linkInto'>,
): Promise<Candidate> {
  const { sha256, stripComponents, format } = download;
  const fault = urlFault(download.url, sha256 !== undefined);
  if (fault) return { refused: msg('install.downloadAddress', { fault }) };
  if (sha256 !== undefined && !/^[\da-f]{64}$/i.test(sha256)) return { refused: msg('install.downloadSha') };
  if (!Number.isInteger(stripComponents) || stripComponents < 0)
    return { refused: msg('install.downloadStrip') };
  if (/\.(dmg|pkg|msi|deb|rpm|7z|(?<!\.tar\.)(gz|xz|bz2)|zst)$/i.test(download.url) && format === 'file')
    return { refused: msg('install.downloadKind') };

  const program = DECOMPRESSORS[format];
  const unpacker = program && !machine.find(program) && (await prerequisite(machine, program, need.waiting));
  if (unpacker && !isFix(unpacker)) return { refused: msg('install.downloadProgram', { program }) };

  const linkInto = machine.userBin;
  return makeFix({
    ...origin,
    ...reach(machine, download.bins.length > 0 ? linkInto : undefined, need),
    tool: need.tool,
    action: actionFor(need),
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
      ...(need.path && dirname(need.path) !== linkInto
        ? [msg('install.oldCopyBehind', { path: need.path })]
        : []),
    ],
    leaves: need.command ? { command: need.command, folder: linkInto } : undefined,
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
