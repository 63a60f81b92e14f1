import { basename } from 'node:path';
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

/** With the variables that `env NAME=value …` sets on its command line, where systemd fills in `${NAME}`. */
export function withCommandLine(service: Service): Service {
  const [program = '', ...args] = service.argv;
  if (basename(program) !== 'env') return service;
  const end = args.findIndex((word) => !/^\w+=/.test(word));
  const valueOf = (_: string, name: string): string =>
    service.layers.findLast(({ env }) => Object.hasOwn(env, name))?.env[name] ?? '';
  const pairs = args.slice(0, end).map((word) => word.replace(/\$\{(\w+)\}/g, valueOf).split(/=(.*)/s, 2));
  return {
    ...service,
    argv: args.slice(end),
    layers: [...service.layers, { env: Object.fromEntries(pairs) as Env }],
  };
}

export function startsInLoginShell({ argv: [program = '', option = ''] }: Service): boolean {
  return /^(?:ba|da|z|fi)?sh$/.test(basename(program)) && /^(?:-[a-z]*l[a-z]*|--login)$/.test(option);
}
