/** Something about a file that Skillbar forgives and an agent may not. */
export interface Quirk {
  kind:
    | 'utf-16'
    | 'not-utf-8'
    | 'bom'
    | 'preamble'
    | 'spaced-fence'
    | 'odd-fence'
    | 'tabs'
    | 'loose-description'
    | 'loose-yaml'
    | 'repeated-key'
    | 'no-front-matter'
    | 'no-name'
    | 'no-description'
    | 'file-name';
  line: number;
}
