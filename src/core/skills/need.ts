/** Where an inferred need was seen. `file` is relative to the skill's folder. */
export interface Evidence {
  file: string;
  line: number;
  text: string;
}

interface NeedBase {
  name: string;
  required: boolean;
  /** `observed`: one of the subject's own commands was seen to fail on it. */
  origin: 'declared' | 'inferred' | 'observed';
  /** The ids of the agents for which it holds, when that is not all that load the subject. */
  agents?: string[];
  /** A PEP 440 specifier for `python`, else a semver range. */
  wanted?: string;
  /** A PEP 508 marker, such as `sys_platform == "win32"`. A scan drops the need where it is false. */
  marker?: string;
  evidence?: Evidence[];
  /** It is taken for granted, and reported only when it fails. */
  quiet?: boolean;
  /** A Node library that the agent's own code loads, from any folder. */
  inProjects?: true;
  /** OpenClaw checks it too, and hides the skill without it. */
  gate?: boolean;
}

/** Something that a subject requires. A `Dependency` in the report is a need together with what was found. */
export type Need = NeedBase &
  // `cli` marks the tool that the skill is a manual for, which `invoke` may run.
  (
    | { kind: 'command'; cli?: boolean; verification?: { command: string; network: boolean } }
    | { kind: 'any-command'; anyOf: string[] }
    // With no `manager` it comes from a bare list, and may as well be a command or a Python package.
    | { kind: 'package'; manager?: string }
    // `onlyImported`: only an import names it, and the package of that name may be another.
    | { kind: 'python'; installer?: 'pip' | 'uv'; onlyImported?: boolean }
    // `start` is how a script is started: by its own path, or as the argument of a shell or another interpreter.
    // `module` is what a `.js` file is written as.
    // `fault` is what its text has that keeps it from starting. A path `from` the `working` folder starts at the root of
    // the skill's project, if it has one; one from the `project` means nothing without one.
    | {
        kind: 'file';
        start?: 'directly' | 'shell' | 'interpreter';
        module?: 'module' | 'commonjs';
        fault?: 'conflict' | 'python2' | 'no-code';
        from?: 'working' | 'project';
        /** It is an absent link to this folder, through which an agent would load the skill. */
        linkTo?: string;
      }
    // Any of the `alternatives` does instead: other variables, and files below `~`.
    | { kind: 'env'; alternatives?: string[] }
    // These are only ever observed. A `library` is a shared one.
    | { kind: 'perl' | 'ruby' | 'library' }
    | { kind: 'node' | 'config' | 'skill' | 'mcp' | 'plugin' }
  );

export type NeedKind = Need['kind'];

export function needKey(need: Pick<Need, 'kind' | 'name'>): string {
  return `${need.kind}:${need.name}`;
}
