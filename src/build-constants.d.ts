// Set by scripts/bundling.ts.
declare const __BUILD_ID__: string;
/** Of the code that parses a skill, and of the code and data that infer its needs. */
declare const __PARSER_ID__: string;
declare const __INFERENCE_ID__: string;
declare const __VERSION__: string;
/** The Electron that Skillbar is built for, with the SHA-256 of each of its archives. */
declare const __ELECTRON__: { version: string; checksums: Partial<Record<string, string>> };
