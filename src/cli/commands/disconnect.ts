import type { Command } from 'commander';
import { registerConnection } from '../agents/connection-flow.ts';

export const register = (program: Command): void => registerConnection(program, 'disconnect');
