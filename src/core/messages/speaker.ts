import { IntlMessageFormat } from 'intl-messageformat';
import { en } from './en.ts';
import { isMessage, type Catalogue, type Joint, type MessageId, type Said, type Text } from './message.ts';

/** Puts a message into words, or every message that a value holds, however deep. */
export type Say = <Value>(value: Value) => Said<Value>;

const LISTS: Record<Exclude<Joint, 'join.sentences' | 'join.lines'>, Intl.ListFormatOptions> = {
  'join.and': { type: 'conjunction' },
  'join.or': { type: 'disjunction' },
  'join.commas': { type: 'conjunction', style: 'narrow' },
};

export function speakerOf({ locale, sentenceGap, messages }: Catalogue): Say {
  const formats: Partial<Record<MessageId, IntlMessageFormat>> = {};
  const lists: Partial<Record<Joint, Intl.ListFormat>> = {};

  const join = (id: Joint, items: string[]): string =>
    id === 'join.sentences' || id === 'join.lines'
      ? items.join(id === 'join.lines' ? '\n' : sentenceGap)
      : (lists[id] ??= new Intl.ListFormat(locale, LISTS[id])).format(items);

  const say = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(say);
    if (!isMessage(value)) {
      const said: Record<string, unknown> = { ...value };
      for (const key in said) if (typeof said[key] === 'object') said[key] = say(said[key]);
      return said;
    }
    if (value.id.startsWith('join.')) return join(value.id as Joint, say(value.params.items) as string[]);
    const id = value.id as MessageId;
    formats[id] ??= new IntlMessageFormat(messages[id], locale, undefined, { ignoreTag: true });
    return formats[id].format(say(value.params) as Record<string, string | number>);
  };
  return say as Say;
}

/** For JSON, agents, logs and stored files, which are English whatever the user speaks. */
export const english: Say = speakerOf(en);

/** Each text once. */
export function distinct(texts: readonly Text[]): Text[] {
  return [...new Map(texts.map((text) => [JSON.stringify(text), text])).values()];
}
