import type { Need } from './need.ts';
import type { Manager } from '../catalog/managers/list.ts';
import type { Os } from '../host/host.ts';

/** A way to install something, as a skill wrote it. Nothing in it has been validated. */
export type Recipe = {
  /** The names of the needs that it meets; empty when the skill does not say. */
  provides: string[];
  /** Empty for any system. */
  os: Os[];
  origin: Need['origin'];
} & (
  | { kind: 'package'; manager: Manager; name: string; tap?: string; cask?: boolean }
  | {
      kind: 'download';
      url: string;
      sha256?: string;
      archive?: string;
      extract?: boolean;
      stripComponents?: number;
      targetDir?: string;
    }
  | { kind: 'shell'; text: string }
  | { kind: 'manual'; text?: string; url?: string }
);
