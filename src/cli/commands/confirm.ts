import type { Command } from 'commander';
import { registerDecision } from '../report/decisions.ts';

export function register(program: Command): void {
  registerDecision(program, 'confirm', 'treat a need that was inferred as if the skill declared it');
}
