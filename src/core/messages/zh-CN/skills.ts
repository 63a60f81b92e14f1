import type { skills as english } from '../en/skills.ts';

export const skills: Record<keyof typeof english, string> = {
};
