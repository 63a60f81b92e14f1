import type { GetICUArgs } from '@schummar/icu-type-parser';
import type { en } from './en.ts';

export type MessageId = keyof typeof en.messages;

/** One language. Its messages are in ICU MessageFormat. */
export interface Catalogue {
  /** In that language. */
  name: string;
  locale: string;
  /** What stands between two sentences. */
  sentenceGap: string;
  /** What stands between the items of a list with no "and" or "or". */
  comma: string;
  messages: Record<MessageId, string>;
}

/** A sentence in no language yet. It is plain data, so it can be cached and sent to the window. */
export type Message =
  | { readonly id: MessageId; readonly params: Readonly<Record<string, Text | number>> }
  | { readonly id: Joint; readonly params: { readonly items: readonly Text[] } };

export type Joint = 'join.and' | 'join.or' | 'join.commas' | 'join.sentences' | 'join.lines';

/** A string is the same in every language: a name, a path, a tool's own output. */
export type Text = Message | string;

/** A value with each of its messages put into words. */
export type Said<Value> = Value extends Message
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Said<Value[Key]> }
    : Value;

type Params<Id extends MessageId> = GetICUArgs<
  (typeof en.messages)[Id],
  { ICUArgument: Text | number; ICUNumberArgument: number; ICUDateArgument: number }
>;

/** What follows an id: the values that its English names, or nothing. */
export type ParamsOf<Id extends MessageId> = (typeof en.messages)[Id] extends `${string}{${string}`
  ? [params: Params<Id>]
  : [];

export function msg<Id extends MessageId>(id: Id, ...params: ParamsOf<Id>): Message {
  return { id, params: (params as unknown[])[0] ?? {} } as Message;
}

/** "a, b and c". */
export function allOf(items: readonly Text[]): Message {
  return { id: 'join.and', params: { items } };
}

/** "a, b or c". */
export function oneOf(items: readonly Text[]): Message {
  return { id: 'join.or', params: { items } };
}

/** "a, b, c". */
export function commaList(items: readonly Text[]): Message {
  return { id: 'join.commas', params: { items } };
}

/** "a, b, c and 4 more". */
export function someOf(names: readonly string[], most = 3): Message {
  const first = commaList(names.slice(0, most));
  return names.length > most ? msg('common.andMore', { first, more: names.length - most }) : first;
}

/** One after another, without those that are absent. */
export function sentences(...items: (Text | false | undefined)[]): Message {
  return { id: 'join.sentences', params: { items: items.filter((item): item is Text => Boolean(item)) } };
}

/** Each on a line of its own. */
export function lines(items: readonly Text[]): Message {
  return { id: 'join.lines', params: { items } };
}

export function isMessage(value: unknown): value is Message {
  return typeof value === 'object' && value !== null && 'id' in value && 'params' in value;
}

/** Which sentence it is, for logic that must tell one from another. */
export function idOf(text: Text | undefined): Message['id'] | undefined {
  return typeof text === 'object' ? text.id : undefined;
}
