export { fileIdentity } from './witness.ts';

/** The size that an identity records. 0 for a file that is absent or unreadable. */
export function bytesOf(identity: string): number {
  return Number(/:(\d+):/.exec(identity)?.[1] ?? 0);
}
