import * as z from 'zod';

export type SchemaFault = `skills.expected${'Text' | 'Names' | 'Flag' | 'Scalar' | 'Install' | 'Word'}`;

const or = (error: SchemaFault): { error: string } => ({ error });
const text = z.union([z.string(), z.number()], or('skills.expectedText'));
const texts = z.union([text, z.array(text)], or('skills.expectedNames'));
const flag = z.boolean(or('skills.expectedFlag'));
const scalar = z.union([z.string(), z.number(), z.boolean()], or('skills.expectedScalar'));

const commands = z.union([z.string(), z.array(z.string()), z.null()]);
const install = z.union([z.string(), z.record(z.string(), commands)], or('skills.expectedInstall'));
const KINDS = ['command', 'package', 'python', 'node', 'env', 'config', 'skill', 'file', 'mcp'] as const;

export const dependencySchema = onFirstUse(() =>
  z
    .strictObject({
      command: text.describe('An executable that must be on the PATH.'),
      skill: text.describe('Another skill, which must be usable.'),
      name: text.describe('The name of what `type` says.'),
      packages: texts.describe('Several names of one `type`, each with an optional range: pandas>=2.0.'),
      type: z.enum(['cli', 'system', ...KINDS]),
      manager: text.describe('The package manager of a `package`, such as brew or apt.'),
      installer: z.enum(['pip', 'uv']).describe('What installs `python` packages.'),
      required: flag.describe('True by default. An optional dependency never makes the skill unavailable.'),
      optional: flag.describe('The opposite of `required`.'),
      version: text.describe('A range such as ">=2.0 <3". A bare version is a minimum.'),
      min_version: text.describe('Inclusive.'),
      max_version: text.describe('Inclusive.'),
      verification: z.string().describe('A command that exits 0 when the tool works.'),
      network: flag.describe('The verification needs the network.'),
      install: install.describe('The command that installs it, or one for each of macos, linux and windows.'),
      description: text,
    })
    .partial(),
);

const word = z.string().regex(/^[^\s\d{}"'=.$`-][^\s{}"'=.$`]*$/, or('skills.expectedWord'));

export const parameterSchema = onFirstUse(() =>
  z.strictObject({
    name: word,
    aliases: z.array(word).describe('Other names for its flag.').optional(),
    type: z.enum(['string', 'number', 'boolean', 'path', 'enum']).optional(),
    required: flag.optional(),
    default: scalar.optional(),
    enum: z.array(scalar).min(1).describe('The values that are allowed.').optional(),
    forbid: z
      .union([scalar, z.array(scalar)], or('skills.expectedNames'))
      .describe('Values that are refused.')
      .optional(),
    access: z.enum(['read', 'write']).describe('What the program may do at a `path`.').optional(),
    description: text.optional(),
  }),
);

export const permissionsSchema = onFirstUse(() =>
  z
    .strictObject({
      network: flag,
      read: texts.describe('Paths that the program may read.'),
      write: texts.describe('Paths that the program may write.'),
      env: texts.describe('Variables that the program gets.'),
    })
    .partial(),
);

export const exampleSchema = onFirstUse(() =>
  z.strictObject({
    input: text.describe('What a user might ask.'),
    args: z.record(z.string(), scalar).describe('The parameters that answer it.').optional(),
  }),
);

/** `.skill.yaml` as it is best written. The reader takes its parts one by one, so that one fault costs one value. */
export const manifestSchema = onFirstUse(() =>
  z
    .looseObject({
      name: text.describe("The folder's name by default."),
      version: text,
      description: text,
      author: text,
      homepage: text,
      entrypoint: z
        .string()
        .describe("The program that `skillbar invoke` starts, relative to the skill's folder."),
      capabilities: texts.describe('Shown, searched, and told to agents.'),
      os: texts.describe('darwin, linux, win32 or wsl2; macos and windows work too. Any by default.'),
      arch: texts.describe('x64 or arm64; amd64, x86_64 and aarch64 work too. Any by default.'),
      dependencies: z.array(z.union([z.string(), dependencySchema()])),
      parameters: z.array(parameterSchema()),
      permissions: permissionsSchema().describe('What the program may reach beyond the sandbox.'),
      examples: z.array(z.union([z.string(), exampleSchema()])),
    })
    .partial()
    .meta({ title: 'Skillbar skill manifest' }),
);

// Few skills have such keys, and a schema takes milliseconds to build.
function onFirstUse<Schema>(build: () => Schema): () => Schema {
  let schema: Schema | undefined;
  return () => (schema ??= build());
}
