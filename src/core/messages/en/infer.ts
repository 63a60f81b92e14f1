export const infer = {
  'infer.failed': 'Its undeclared needs could not be worked out: {cause}',
  'infer.tooDeep': 'This code nests too deeply to be read for undeclared needs. Declare what it needs.',
  'infer.tooLarge': 'This script is over {kilobytes} KB, so it was not read for undeclared needs. Declare what it needs.',
  'infer.ambiguous': '{skill} has more than one inferred need named "{need}".',
  'infer.giveKind': 'Give it with its kind: {keys}.',
  'infer.declared': '{skill} declares {need} itself, so there is nothing to confirm or dismiss.',
  'infer.editOrMute': 'Edit {path}, or run `skillbar mute` to stop counting the skill.',
  'infer.notFound': '{skill} has no inferred need named "{need}".',
  'infer.has': 'It has {keys}.',
  'infer.hasNone': 'It has none. Run `skillbar status` to see what it declares.',
  'infer.need': '{kind, select, choice {one of the commands} python {the Python package} node {the Node package} env {the variable} mcp {the MCP server} skill {the skill} other {the command}} {name}',
} as const;
