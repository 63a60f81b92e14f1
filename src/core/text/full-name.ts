/** A skill, or its row in a report. */
export interface Named {
  readonly name: string;
  readonly plugin?: string | { readonly name: string };
}

/** How a skill is shown and named: a plugin's is `PLUGIN:SKILL`. */
export function fullName({ name, plugin }: Named): string {
  return plugin === undefined ? name : `${typeof plugin === 'string' ? plugin : plugin.name}:${name}`;
}
