import type { Command } from 'commander';
import { registerDecision } from '../report/decisions.ts';

export const register = (program: Command): void => registerDecision(program, 'dismiss');
