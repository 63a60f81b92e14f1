import type { install as english } from '../en/install.ts';

export const install: Record<keyof typeof english, string> = {
};
