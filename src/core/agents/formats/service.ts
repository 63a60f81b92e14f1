import type { Env } from '../../host/host.ts';

/** Variables that one file sets, or that are inherited when it has none. */
export interface Layer {
  file?: string;
  env: Env;
  /** Set, but with a value that Skillbar does not have. */
  namedOnly?: Readonly<Record<string, 'set' | 'placeholder'>>;
}

/** A program that the system starts for the user, with none of the shell's variables. */
export interface Service {
  manager: 'systemd' | 'launchd';
  /** The unit's name, or the job's label. */
  name: string;
  /** Its unit or plist. */
  file: string;
  argv: string[];
  /** The last wins. */
  layers: Layer[];
  /** Its definition could not be read. */
  damaged?: boolean;
}
