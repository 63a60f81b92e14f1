import type { NeedKind } from '../../skills/need.ts';

/** A command or library that was found to work. */
export interface Tool {
  kind: NeedKind;
  name: string;
  /** As its finding gives it. */
  path: string;
}
