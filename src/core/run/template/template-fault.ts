import type { Text } from '../../messages/message.ts';
import { english } from '../../messages/speaker.ts';

/** `line` counts from 1 within the template. */
export class TemplateFault extends Error {
  constructor(
    readonly text: Text,
    readonly line: number,
  ) {
    super(english(text));
  }
}
