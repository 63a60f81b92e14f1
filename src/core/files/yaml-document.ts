import { parseDocument, type Document, type LineCounter } from 'yaml';

const CLOSING_FENCE = /(?<=\n)---(?=\s*(?:#.*(?:\n|\r|$)\s*)*$)/;

/** Parses a YAML file as people save it. Every offset is that of `text`. */
export function parseYaml(text: string, lineCounter?: LineCounter): Document.Parsed {
  // To the parser a lone CR is text, and a closing `---` starts a second document.
  const source = text.replace(/\r(?!\n)/g, '\n').replace(CLOSING_FENCE, '...');
  return parseDocument(source, { lineCounter, prettyErrors: false, stringKeys: true });
}
