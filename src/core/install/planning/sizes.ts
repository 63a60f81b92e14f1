import type { ScanContext } from '../../host/session.ts';
import type { Step } from '../plan.ts';
import { withFootprint } from './footprint.ts';

export async function withSizes(context: ScanContext, steps: Step[]): Promise<Step[]> {
  return (await withFootprint(context, steps)).steps;
}
