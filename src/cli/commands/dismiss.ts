import type { Command } from 'commander';
import { registerDecision } from '../report/decisions.ts';

export function register(program: Command): void {
  registerDecision(program, 'dismiss', 'drop a need that was inferred by mistake');
}
