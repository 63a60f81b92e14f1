import { join } from 'node:path';
import { msg, type Text } from '../../messages/message.ts';
import { attempt, entriesOf, statOf } from '../../files/disk.ts';
import type { Host } from '../../host/host.ts';

const ELF = 0x7f454c46;
const MACH_O = new Set([0xcffaedfe, 0xcefaedfe]);
const ELF_ARCHITECTURES: Record<number, string> = { 62: 'x64', 183: 'arm64' };
const LOADED_SEGMENT = 1;
const LOADER_SEGMENT = 3;

/** Why a compiled program cannot run here, from its first bytes. */
export function binaryFault(file: string, head: Buffer, size: number, host: Host): Text | undefined {
  const magic = head.length < 4 ? 0 : head.readUInt32BE(0);
  if (MACH_O.has(magic)) return host.os === 'darwin' ? undefined : msg('health.forMacOs', { file });
  if (magic !== ELF) return undefined;
  if (host.os !== 'linux') return msg('health.forLinux', { file });
  if (head.length < 64) return msg('health.cutShort', { file });
  // Only the 64-bit little-endian layout is read.
  if (head[4] !== 2 || head[5] !== 1) return undefined;

  const built = ELF_ARCHITECTURES[head.readUInt16LE(18)];
  if (built && built !== host.arch)
    return hasEmulator(host) ? undefined : msg('health.builtFor', { file, built, arch: host.arch });
  if (segmentsOf(head).some(({ type, start, end }) => type === LOADED_SEGMENT && end > start && end > size))
    return msg('health.cutShort', { file });
  const loader = loaderOf(head);
  return loader && !statOf(loader) ? msg('health.noLoader', { file, loader }) : undefined;
}

/** The program that an ELF file names to load it and its libraries. */
export function loaderOf(head: Buffer): string | undefined {
  if (head.length < 64 || head.readUInt32BE(0) !== ELF || head[4] !== 2 || head[5] !== 1) return undefined;
  const segment = segmentsOf(head).find(({ type, end }) => type === LOADER_SEGMENT && end <= head.length);
  return segment && head.toString('utf8', segment.start, segment.end - 1);
}

function segmentsOf(head: Buffer): { type: number; start: number; end: number }[] {
  const table = Number(head.readBigUInt64LE(32));
  const count = Math.min(head.readUInt16LE(56), 64);
  return Array.from({ length: count }, (_, index) => table + index * head.readUInt16LE(54)).flatMap(
    (at) =>
      attempt(() => {
        const start = Number(head.readBigUInt64LE(at + 8));
        return { type: head.readUInt32LE(at), start, end: start + Number(head.readBigUInt64LE(at + 32)) };
      }) ?? [],
  );
}

function hasEmulator({ root }: Host): boolean {
  return entriesOf(join(root, 'proc/sys/fs/binfmt_misc')).some((name) =>
    /qemu|rosetta|box64|fex/i.test(name),
  );
}
