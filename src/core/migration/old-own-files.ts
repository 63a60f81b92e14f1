import { shortHash } from '../text/short-hash.ts';

// Version 0.1.0 sealed nothing. These are the hashes of its four files, without the places that they name.
const UNSEALED = [2774382009, 3553132204, 1062133357, 2666933792];
const PLACES = /(?<=in its place: `).*(?=`$)|(?<=^const (?:\[program, \.\.\.args\]|env|fallback) = ).*/gm;

/** Whether this is a hook or a skill just as the `connect` of 0.1.0 wrote it. */
export function isUnsealedOwnFile(text: string): boolean {
  return UNSEALED.includes(shortHash(text.replace(PLACES, '')));
}
