import type { infer as english } from '../en/infer.ts';

export const infer: Record<keyof typeof english, string> = {
};
