import type { context as english } from '../en/context.ts';

export const context: Record<keyof typeof english, string> = {
};
