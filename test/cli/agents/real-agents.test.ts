import { expect, test } from 'vitest';
import { REAL_IDS, REAL_TIMEOUT, realAgent, type Home } from '../../support/agents/real.ts';
import { makeHome, requires } from '../../support/home.ts';

/** Connects the agent to a home in which a skill lacks a tool. Returns the line that should tell it so. */
async function connected(home: Home, agent: string, skills: string) {
  home.skill('pocket-notes', { description: 'Read notes', ...requires({ bins: ['memo-tool'] }) }, '', skills);
  // These fill the budget with characters of three bytes, to show that the agent cuts nothing off.
  const others = Array.from({ length: 40 }, (_, index) => `filler-${index}`);
  for (const name of others) home.skill(name, { description: '整理会议记录。'.repeat(50) }, '', skills);
  home.tool('npm');
  home.config({
    catalog: [
      { id: 'memo-tool', commands: ['memo-tool'], packages: [{ manager: 'npm', name: 'memo-tool-cli' }] },
    ],
  });
  const result = await home.cli(['connect', agent, '--yes']);
  expect(result.stdout).toContain('is connected');
  const { skills: rows } = JSON.parse((await home.cli(['context', '--json'])).stdout);
  const { fix } = rows.find((row: { name: string }) => row.name === 'pocket-notes').gaps[0];
  expect(fix).toContain('memo-tool-cli');
  return `[unavailable] pocket-notes: memo-tool is missing. Fix: \`${fix}\`.`;
}

test.for(REAL_IDS)(
  'the real %s tells its model of a skill that lacks a tool, with the fix',
  { timeout: REAL_TIMEOUT },
  async (id, context) => {
    const home = makeHome();
    const agent = realAgent(id, home, context);
    const line = await connected(home, id, agent.skills);

    const { sent, output } = await agent.turn();

    const last = JSON.parse((await home.cli(['context', '--last', '--json'])).stdout);
    const given = String(last.agent && last.text).trimEnd();
    expect({ output, given }).toEqual({
      output: expect.stringContaining('Stub reply.'),
      given: expect.stringContaining(line),
    });
    expect(sent).toContain(given);
    // The agent's own list has the skills that `connect` added.
    expect(sent.replace(given, '')).toContain('skill-health');
  },
);
