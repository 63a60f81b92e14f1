// Set by scripts/bundling.ts.
declare const __BUILD_ID__: string;
declare const __VERSION__: string;
/** The Electron that Skillbar is built for, with the SHA-256 of each of its archives. */
declare const __ELECTRON__: { version: string; checksums: Partial<Record<string, string>> };
