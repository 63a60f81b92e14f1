import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { figure, median } from './figures.mjs';
import { CLI, envOf, run, SKILLBAR, timeInTurn } from './timing.mjs';

const ROUNDS = 5;
const APT_TOOLS =
  'aria2c ffmpeg pandoc dot tesseract sox qpdf exiftool mtr nmap htop shellcheck socat pv tree'.split(' ');

/** The other commands, warm, with the skills in Claude Code's folder. */
export async function benchCommands(skills) {
  for (const [title, folder] of [
    ["OpenClaw's skills", skills.bundled],
    ['the corpus', skills.corpus],
  ]) {
    const home = skills.home();
    const own = join(home, '.claude/skills');
    cpSync(folder, own, { recursive: true });
    const commands = {
      list: ['list'],
      status: ['status'],
      context: ['context'],
      lint: ['lint', own],
      export: ['export', '--format', 'sh'],
      invoke: ['invoke', 'hello_world', '--name', 'Ada', '--yes'],
    };
    for (const [name, args] of Object.entries(commands)) {
      const codes = name === 'lint' ? [0, 1] : [0];
      const [{ ms }] = timeInTurn(ROUNDS, [() => run(home, [...SKILLBAR, ...args], { codes })]);
      figure(`\`${name}\`, ${title}`, ms, 'ms');
    }
    figure(`An MCP call, ${title}`, await timeMcpCall(home), 'ms');
  }
}

async function timeMcpCall(home) {
  const client = new Client({ name: 'claude-code', version: '1.0.0' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: home, env: envOf(home) }),
  );
  const times = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const started = performance.now();
    const { isError, content } = await client.callTool({
      name: 'search_skills',
      arguments: { query: 'convert a video' },
    });
    if (isError) throw new Error(`search_skills failed: ${JSON.stringify(content)}`);
    times.push(performance.now() - started);
  }
  await client.close();
  return median(times.slice(1));
}

/** How often apt is started to plan eight tools. Each of its programs is wrapped in a script that counts. */
export function benchApt(skills) {
  const tools = APT_TOOLS.filter((name) => !existsSync(`/usr/bin/${name}`)).slice(0, 8);
  if (!existsSync('/usr/bin/apt-get') || tools.length < 8)
    throw new Error('This part needs apt, and eight tools that are not installed.');
  const home = skills.home();
  const [bin, folder, log] = ['bin', 'skills/eight', 'calls'].map((name) => join(home, name));
  for (const each of [bin, folder]) mkdirSync(each, { recursive: true });
  for (const name of ['apt', 'apt-get', 'apt-cache'])
    writeFileSync(join(bin, name), `#!/bin/sh\necho "${name} $1" >> '${log}'\nexec /usr/bin/${name} "$@"\n`, {
      mode: 0o755,
    });
  writeFileSync(
    join(folder, 'SKILL.md'),
    `---\nname: eight\ndescription: x\nrequires: { bins: [${tools.join(', ')}] }\n---\n`,
  );

  for (const mode of ['first scan', 'warm']) {
    writeFileSync(log, '');
    const { ms } = run(home, [...SKILLBAR, 'install-missing', '--dry-run', '--dir', folder], {
      env: { PATH: `${bin}:/usr/bin:/bin` },
    });
    const calls = readFileSync(log, 'utf8').split('\n').filter(Boolean);
    const detail = `${Math.round(ms)} ms; ${calls.join(', ')}`;
    figure(`\`install-missing --dry-run\`, eight apt tools, ${mode}`, calls.length, 'apt calls', {
      atMost: 2,
      detail,
    });
  }
}
