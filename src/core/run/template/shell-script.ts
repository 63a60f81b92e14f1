import type { HereDoc } from 'unbash';
import { TemplateFault } from './template-fault.ts';
import { msg } from '../../messages/message.ts';
import { shellWord } from '../../text/shell-words.ts';
import type { TemplateNode } from './parse-template.ts';
import { outlineTemplate, type Piece, type Slot } from './render-template.ts';
import {
  marker,
  MARKERS,
  readShell,
  replaceMarkers,
  type Position,
  type Quoting,
} from './shell-positions.ts';
import type { WordUse } from './word-use.ts';

export interface PlacedSlot extends Slot, Position {
  /** The characters on either side of it, but for quotes. */
  before: string;
  after: string;
}

export interface ShellScript {
  /** The author's text, with a reference to a variable in each slot. */
  text: string;
  /** Those variables. */
  env: Record<string, string>;
  /** The same script with the values written out, for people. */
  shown: string;
  slots: PlacedSlot[];
  takesArguments: boolean;
  /** The first thing that bash may refuse, with its line counted within the script. */
  errors: { message: string; line: number }[];
}

const HEREDOC_END = 'SKILLBAR_END';

// Exact both within double quotes and outside them.
const anywhere = (variable: string): string => `\${${variable}+"$${variable}"}`;

const REFERENCES: Record<Exclude<Quoting, 'delimiter'>, (variable: string) => string> = {
  plain: anywhere,
  double: anywhere,
  single: (variable) => `'"\${${variable}}"'`,
  'ansi-c': (variable) => `'"\${${variable}}"$'`,
  bare: (variable) => `\${${variable}}`,
  'quoted-heredoc': (variable) => `\${${variable}}`,
};

/** Joins the pieces into a script in which each value is read from the environment, in the way that its quoting needs. */
export function shellScript(pieces: readonly Piece[]): ShellScript {
  let marked = '';
  const spans: { slot: Slot; start: number; end: number }[] = [];
  for (const piece of pieces) {
    const start = marked.length;
    marked += typeof piece === 'string' ? piece : marker(spans.length);
    if (typeof piece !== 'string') spans.push({ slot: piece, start, end: marked.length });
  }
  const { positions, heredocs, takesArguments, errors } = readShell(marked);
  const slots = spans.map(({ slot, start, end }, index): PlacedSlot => {
    const { quoting = 'plain', uses = new Set<WordUse>() } = positions.get(index) ?? {};
    const before = /([^"']?)["']*$/.exec(marked.slice(Math.max(0, start - 4), start))?.[1] ?? '';
    return { ...slot, quoting, uses, before, after: /[^"']/.exec(marked.slice(end))?.[0] ?? '' };
  });

  const variables = new Map<string, string>();
  const text = replaceMarkers(escapeLeads(unquoteHeredocs(marked, heredocs, slots), slots), (index) => {
    const slot = slots[index];
    if (slot?.quoting === 'delimiter') throw new TemplateFault(msg('run.template.delimiter'), slot.line);
    if (slot?.value === undefined) return '';
    // The shell expands {1..5} before any variable. Digits can do no harm there.
    if (/^\d+$/.test(slot.value) && /^(?:\.[.}]|\{\.)$/.test(slot.before + slot.after)) return slot.value;
    const variable = variables.get(slot.value) ?? `SKILLBAR_VALUE_${variables.size + 1}`;
    variables.set(slot.value, variable);
    return REFERENCES[slot.quoting](variable);
  });

  return {
    text,
    env: Object.fromEntries([...variables].map(([value, variable]) => [variable, value])),
    shown: replaceMarkers(marked, (index) => (slots[index] ? shownValue(slots[index]) : '')).trim(),
    slots,
    takesArguments,
    errors: errors
      .slice(0, 1)
      .map(({ message, pos }) => ({ message, line: marked.slice(0, pos).split('\n').length })),
  };
}

/** The scripts that a template gives with every condition true, and false: for a look before there are values. */
export function outlineScripts(nodes: readonly TemplateNode[]): ShellScript[] {
  return (['yes', 'no'] as const).map((side) => shellScript(outlineTemplate(nodes, side)));
}

// Nothing is expanded in a quoted heredoc, so it becomes an unquoted one in which all but the slots is escaped.
function unquoteHeredocs(script: string, heredocs: HereDoc[], slots: PlacedSlot[]): string {
  const edits = heredocs.flatMap(({ delimiter, body, closing }) => {
    if (!delimiter || script.slice(body.pos, body.end) !== body.text) {
      const line = slots.find((_slot, index) => body.text.includes(marker(index)))?.line ?? 1;
      throw new TemplateFault(msg('run.template.backticks'), line);
    }
    return [
      { ...delimiter, text: HEREDOC_END },
      {
        pos: body.pos,
        end: closing?.end ?? body.end,
        text: body.text.replace(/[\\$`]/g, '\\$&') + (closing ? HEREDOC_END : ''),
      },
    ];
  });
  return edits
    .sort((a, b) => b.pos - a.pos)
    .reduce((text, edit) => text.slice(0, edit.pos) + edit.text + text.slice(edit.end), script);
}

// In "${{price}}" the dollar is text, and must not join the reference that follows it. Nor must a backslash.
function escapeLeads(script: string, slots: PlacedSlot[]): string {
  const leads = new RegExp(String.raw`(?<!\\)((?:\\\\)*)([\\$])(?=${MARKERS.source})`, 'g');
  return script.replace(leads, (lead, pairs: string, last: string, index: string) => {
    const { quoting, before } = slots[Number(index)] ?? {};
    const isText = quoting === 'single' || (quoting === 'ansi-c' && last === '$');
    return isText || (before !== '$' && before !== '\\') ? lead : `${pairs}\\${last}`;
  });
}

function shownValue({ value, quoting }: PlacedSlot): string {
  if (value === undefined) return '';
  if (quoting === 'single') return value.replaceAll("'", `'\\''`);
  if (quoting === 'ansi-c') return value.replace(/[\\']/g, '\\$&');
  if (quoting === 'bare') return value.replace(/[\\$`]/g, '\\$&');
  if (quoting === 'double') return value.replace(/[\\$`"]/g, '\\$&');
  return quoting === 'plain' ? shellWord(value) : value;
}
