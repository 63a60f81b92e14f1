import { shortHash } from '../../text/short-hash.ts';

/** Stands in every file that is wholly Skillbar's. A file without it is never replaced or removed. */
export const OWN_MARK = 'Written by `skillbar connect`, and removed by `skillbar disconnect`.';

const SEAL = /(?<=removed by `skillbar disconnect`\.) Seal \d+\./;

/** With a hash of the text, by which any later Skillbar can tell that the user has edited it. */
export function sealed(text: string): string {
  return text.replace(OWN_MARK, `$& Seal ${shortHash(text)}.`);
}

export function unsealed(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(SEAL, '');
}

export function isAsWritten(text: string): boolean {
  return SEAL.test(text) && sealed(unsealed(text)) === text.replaceAll('\r\n', '\n');
}
