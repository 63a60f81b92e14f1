import { IntlMessageFormat } from 'intl-messageformat';
import { en } from './en.ts';
import {
  isMessage,
  type Catalogue,
  type Joint,
  type Message,
  type MessageId,
  type Said,
  type Text,
} from './message.ts';

/** Puts a message into words, or every message that a value holds, however deep. */
export type Say = <Value>(value: Value) => Said<Value>;

// It would list every locale that Intl knows, for the sake of date skeletons, which no message has.
IntlMessageFormat.resolveLocale = () => undefined;

export function speakerOf({ locale, sentenceGap, comma, messages }: Catalogue): Say {
  const formats: Partial<Record<MessageId, IntlMessageFormat>> = {};
  // Each is made on first use, which loads the locale's data.
  const lists: Partial<Record<Intl.ListFormatType, Intl.ListFormat>> = {};
  const list = (type: Intl.ListFormatType, items: string[]): string =>
    items.length < 2 ? items.join() : (lists[type] ??= new Intl.ListFormat(locale, { type })).format(items);
  const joints: Record<Joint, (items: string[]) => string> = {
    'join.and': (items) => list('conjunction', items),
    'join.or': (items) => list('disjunction', items),
    'join.commas': (items) => items.join(comma),
    'join.sentences': (items) => items.join(sentenceGap),
    'join.lines': (items) => items.join('\n'),
  };
  // Thousands of rows may share one message.
  const known = new WeakMap<Message, string>();

  const inWords = (message: Message): string => {
    if (message.id.startsWith('join.'))
      return joints[message.id as Joint](say(message.params.items) as string[]);
    const id = message.id as MessageId;
    if (!/[{']/.test(messages[id])) return messages[id];
    formats[id] ??= new IntlMessageFormat(messages[id], locale, undefined, { ignoreTag: true });
    return formats[id].format(say(message.params) as Record<string, string | number>) as string;
  };

  const say = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) {
      const items = value.map(say);
      return items.every((item, index) => item === value[index]) ? value : items;
    }
    if (isMessage(value)) {
      if (!known.has(value)) known.set(value, inWords(value));
      return known.get(value);
    }
    // What holds no message, as most of a report does, is not copied.
    const record = value as Record<string, unknown>;
    let said: typeof record | undefined;
    for (const key in record) {
      const inner = record[key];
      const words = typeof inner === 'object' ? say(inner) : inner;
      if (words !== inner) (said ??= { ...record })[key] = words;
    }
    return said ?? record;
  };
  return say as Say;
}

/** For JSON, agents, logs and stored files, which are English whatever the user speaks. */
export const english: Say = speakerOf(en);

/** Each text once. */
export function distinct(texts: readonly Text[]): Text[] {
  return [...new Map(texts.map((text) => [JSON.stringify(text), text])).values()];
}
