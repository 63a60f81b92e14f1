/** Each is well above what public skills have, and reaching one is always reported. */
export const LIMITS = {
  /** The largest public skill has 1 MB. */
  fileBytes: 8 * 1024 * 1024,
  singleFileBytes: 1024 * 1024,
  /** Of the body that holds a template, which is parsed as Handlebars and as shell, cached whole, and run as one argument. */
  templateCharacters: 256 * 1024,
  /** Of one front matter or manifest. Parsing takes time for each character. */
  yamlCharacters: 128 * 1024,
  yamlLines: 4000,
  yamlDepth: 64,
  /** Values that aliases may add, counted each time they are used. */
  aliasedValues: 10_000,
  folderDepth: 16,
  /** Under one root, as is `skills`. */
  folders: 100_000,
  skills: 20_000,
} as const;
