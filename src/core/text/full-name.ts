/** A skill, or its row in a report. */
export interface Named {
  readonly name: string;
  readonly plugin?: string | { readonly name: string };
  readonly cameWith?: string;
  readonly kind?: string;
  readonly integration?: { readonly kind: string };
}

/** How a skill is shown and named: a plugin's is `PLUGIN:SKILL`. */
export function fullName({ name, plugin }: Named): string {
  return plugin === undefined ? name : `${typeof plugin === 'string' ? plugin : plugin.name}:${name}`;
}

/** Its key under `skills` in the config. An integration's is `KIND/NAME`, since a skill may have its name. */
export function settingsName(named: Named): string {
  const kind = named.kind ?? named.integration?.kind;
  return kind ? `${kind}/${fullName(named)}` : fullName(named);
}

/** Whether it has the settings of its plain name too. */
export function inheritsSettings(named: Named): boolean {
  return named.plugin !== undefined && settingsName(named) === fullName(named);
}

/** A further key for what came with an agent, `AGENT/NAME`, which comes before its plain name. */
export function builtInName(named: Named): string | undefined {
  return named.cameWith && `${named.cameWith}/${settingsName(named)}`;
}
