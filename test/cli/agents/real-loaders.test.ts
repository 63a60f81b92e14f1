import { cpSync, mkdirSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { extract } from 'tar';
import { expect, test, type TestContext } from 'vitest';
import { writeOddities } from '../../support/agents/oddities.ts';
import {
  OPENCLAW_CONFIG,
  REAL_TIMEOUT,
  realAgent,
  type Home,
  type RealId,
} from '../../support/agents/real.ts';
import { makeHome } from '../../support/home.ts';
import { needs, sharedFile } from '../../support/needs.ts';

type Agent = ReturnType<typeof realAgent>;

interface Row {
  name: string;
  path: string;
  status: string;
  usable: boolean;
  problems: { code: string }[];
  dependencies: { name: string; state: string; required: boolean; origin: string }[];
}

const output = async (agent: Agent, ...args: string[]) =>
  // Through a file, since some of them exit before a pipe has taken all.
  (
    await agent.isolated([
      '/bin/sh',
      '-c',
      '"$@" >../said </dev/null; cat ../said',
      'sh',
      ...agent.argv,
      ...args,
    ])
  ).stdout;

/** The SKILL.md of each skill that the agent loads. */
const LOADED: Record<string, (agent: Agent) => Promise<string[]>> = {
  async codex(agent) {
    const server = agent.isolated([...agent.argv, 'app-server']);
    const clientInfo = { name: 'test', version: '1' };
    for (const request of [
      { id: 1, method: 'initialize', params: { clientInfo } },
      { id: 2, method: 'skills/list', params: {} },
    ])
      server.stdin.write(`${JSON.stringify(request)}\n`);
    let paths: string[] = [];
    for await (const line of server) {
      const { id, result } = JSON.parse(line);
      if (id !== 2) continue;
      paths = result.data[0].skills.map(({ path }: Row) => path);
      server.stdin.end();
    }
    return paths;
  },
  copilot: async (agent) =>
    JSON.parse(await output(agent, 'skill', 'list', '--json')).map(({ path }: Row) => join(path, 'SKILL.md')),
  gemini: async (agent) => (await output(agent, 'skills', 'list')).match(/(?<=^ +Location: +)\/.*/gm) ?? [],
  opencode: async (agent) =>
    JSON.parse(await output(agent, 'debug', 'skill')).map(({ location }: { location: string }) => location),
};

/** The corpus, or the skills in the folder that SKILLBAR_TEST_SKILLS names, and the oddities. */
async function judged(id: RealId, home: Home, context: TestContext) {
  const agent = realAgent(id, home, context);
  const root = join(home.dir, agent.skills);
  mkdirSync(root, { recursive: true });
  const corpus = process.env.SKILLBAR_TEST_SKILLS ?? sharedFile('corpus/skills.tar.gz');
  needs(context, corpus, 'the corpus in ../shared');
  if (process.env.SKILLBAR_TEST_SKILLS) cpSync(corpus, root, { recursive: true, dereference: true });
  else extract({ file: corpus, cwd: root, strip: 1, sync: true });
  writeOddities(root, join(home.dir, 'store'));
  const limits = { maxCandidatesPerRoot: 20_000, maxSkillsLoadedPerSource: 20_000 };
  if (id === 'openclaw')
    home.write('.openclaw/openclaw.json', JSON.stringify({ ...OPENCLAW_CONFIG, skills: { limits } }));

  // A shell that reads no start-up file, so that both programs have one PATH.
  const env = { ...agent.env, SHELL: '/bin/false' };
  const { stdout } = await home.cli(['health', '--json', '--offline', '--agent', id], {
    cwd: agent.cwd,
    env,
  });
  const rows: Row[] = JSON.parse(stdout).skills;
  const loaded = rows.filter(({ status }) => !['invalid', 'shadowed', 'disabled'].includes(status));
  // The one difference that is left: a lenient loader takes a file whose declarations Skillbar cannot read.
  const unread = rows.filter(
    ({ status, problems }) => status === 'invalid' && problems.some(({ code }) => code.startsWith('ERR_')),
  );
  expect(unread.length / rows.length).toBeLessThan(0.005);
  expect(loaded.length).toBeGreaterThan(30);
  return { agent, rows, loaded, unread };
}

test.for(Object.keys(LOADED) as RealId[])(
  'the real %s loads just the skills that Skillbar says',
  { timeout: REAL_TIMEOUT },
  async (id, context) => {
    const home = makeHome();
    const { agent, rows, loaded, unread } = await judged(id, home, context);
    // It also lists its built-in skills, which it may only now have written.
    const theirs = ((await LOADED[id]?.(agent)) ?? [])
      .filter((path) => path.startsWith(home.dir) && !/\/\.cache\/|\/\.system\//.test(path))
      .map((path) => realpathSync(path))
      .filter((path) => !unread.some((row) => row.path === path));

    // These two read a folder's skills at the same time, and of namesakes keep the one that arrives last.
    const keepsAny = id === 'opencode' || id === 'gemini';
    const key = (path: string) =>
      (keepsAny && rows.find((row) => row.path === path)?.name) || relative(home.dir, path);
    expect(loaded.map(({ path }) => key(path)).toSorted()).toEqual(theirs.map(key).toSorted());
  },
);

test(
  'the real OpenClaw loads just the skills that Skillbar says, and hides none that it calls usable',
  { timeout: REAL_TIMEOUT },
  async (context) => {
    const home = makeHome();
    const { agent, loaded, unread } = await judged('openclaw', home, context);
    const listed: { name: string; source: string; eligible: boolean }[] = JSON.parse(
      await output(agent, 'skills', 'list', '--json'),
    ).skills;
    const eligible = new Map(
      listed
        .filter(
          ({ source, name }) =>
            source === 'openclaw-managed' &&
            !unread.some((row) => name.includes(row.name) && !loaded.some((other) => other.name === name)),
        )
        .map((skill) => [skill.name, skill.eligible]),
    );
    expect(loaded.map(({ name }) => name).toSorted()).toEqual([...eligible.keys()].toSorted());
    expect(
      loaded.filter(({ name, usable }) => usable && !eligible.get(name)).map(({ name }) => name),
    ).toEqual([]);

    // OpenClaw reads four lists in one dialect, and starts no tool. Skillbar is stricter only for what it does not look at.
    const stricter = loaded.filter(({ name, usable }) => !usable && eligible.get(name));
    const isExplained = ({ status, dependencies }: Row) =>
      status === 'unsupported' ||
      dependencies.some(({ required, origin, state }) => required && origin === 'declared' && state !== 'ok');
    expect(stricter.filter((row) => !isExplained(row))).toEqual([]);
    // The share depends on the dialects of the skills at hand.
    expect(stricter.length / loaded.length).toBeLessThan(process.env.SKILLBAR_TEST_SKILLS ? 1 : 0.03);
    process.stderr.write(
      `OpenClaw loads ${loaded.length}, and offers ${stricter.length} that Skillbar finds unusable\n`,
    );
  },
);
