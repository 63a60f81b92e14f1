export type Os = 'linux' | 'darwin' | 'win32';
export type Env = Readonly<Record<string, string>>;
