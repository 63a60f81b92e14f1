import { saveGiven } from '../../core/context/inventory/agent-files.ts';
import { currentPage, readEdition } from '../../core/context/inventory/edition.ts';
import { findPlaces } from '../../core/store/places.ts';
import type { Env } from '../../core/process/system.ts';
import { isBorrowed, readHookInput } from './hook-input.ts';

/** Hands over the inventory that the running app keeps. False when the hook must check for itself. */
export async function serveLive(agent: string): Promise<boolean> {
  try {
    const env = process.env as Env;
    const places = findPlaces(env);
    const edition = readEdition(places, agent);
    const input = await readHookInput();
    const page =
      !isBorrowed(agent, input) && (await currentPage(edition, input.folder ?? process.cwd(), env));
    if (!page) return false;
    process.stdout.write(page.output);
    saveGiven(places, { agent, text: page.text, leftOut: page.leftOut, stale: false });
    return true;
  } catch {
    // The app has never run, or its file is damaged.
    return false;
  }
}
