import { delimiter, isAbsolute, join } from 'node:path';
import type { ManagerRules } from './rules.ts';

export const go: ManagerRules = {
  registry: 'go',
  cost: 7,
  name: /^[a-z\d][a-z\d-]*(?:\.[a-z\d-]+)+(?:\/\w[\w.~-]*)*(?:\/\.\.\.)?(?:@\w[\w.+-]*)?$/i,
  line: /^go install\b/,
  install: 'install NAME',
  oneAtATime: true,
  spell: (name) => (name.includes('@') ? name : `${name}@latest`),
  owns: /\/go\/bin\/(?!go$)/,
  toolchain: {
    installable: true,
    version: ['go', 'version'],
    usual: '1.21',
    current: '1.21',
    // It is Go's default, which some distributions switch off.
    fetchesNewer: { GOTOOLCHAIN: 'auto' },
  },
  async landing(site, file) {
    const answer = file && (await site.ask(file, ['env', 'GOBIN', 'GOPATH']));
    const [bin = site.env.GOBIN, roots = site.env.GOPATH] = (answer ?? '')
      .split(/\r?\n/)
      .map((line) => (isAbsolute(line) ? line : undefined));
    return { folder: bin || join(roots?.split(delimiter)[0] || join(site.host.home, 'go'), 'bin') };
  },
};
