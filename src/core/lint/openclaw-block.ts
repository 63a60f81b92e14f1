import JSON5 from 'json5';
import { parseDocument } from 'yaml';

/** The keys of `metadata` that OpenClaw reads. It takes the first that is there, and ignores the other. */
const KEYS = ['openclaw', 'clawdbot'];

type Metadata = Record<string, { requires?: Record<string, unknown> } | null>;

/** The block that OpenClaw finds in the text of a `metadata:` entry, if any. */
export function openClawBlock(entry: string): { key: string; requires: Record<string, unknown> } | undefined {
  const metadata = openClawMetadata(entry) ?? {};
  const key = KEYS.find((name) => typeof metadata[name] === 'object' && metadata[name] !== null);
  return key === undefined ? undefined : { key, requires: metadata[key]?.requires ?? {} };
}

/** Undefined when OpenClaw cannot read the entry. */
export function openClawMetadata(entry: string): Metadata | undefined {
  try {
    const document = parseDocument(entry);
    if (document.errors.length > 0) return undefined;
    const { metadata } = document.toJS() as { metadata: Metadata | string };
    if (typeof metadata === 'string') return JSON5.parse<Metadata>(metadata);
    // Where the key's own line goes on to a colon, OpenClaw reads that line alone, and as JSON5.
    const inline = /^metadata:(.*:.*)/.exec(entry)?.[1];
    return inline === undefined ? metadata : JSON5.parse<Metadata>(inline);
  } catch {
    return undefined;
  }
}
