import type { Command } from 'commander';
import { registerMuting } from '../report/muting.ts';

export const register = (program: Command): void => registerMuting(program, 'unmute');
