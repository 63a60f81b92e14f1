import { expect, test } from 'vitest';
import { REAL_TIMEOUT, realAgent } from '../../support/agents/real.ts';
import { makeHome, requires } from '../../support/home.ts';

const entry = (id: string) => ({ id, commands: [id], packages: [{ manager: 'npm', name: `${id}-cli` }] });

test.for(['claude', 'codex', 'gemini', 'copilot', 'openclaw'] as const)(
  'the real %s hands its model the cause and the fix, as a skill loads and after each failed command',
  { timeout: REAL_TIMEOUT },
  async (id, context) => {
    const home = makeHome();
    const agent = realAgent(id, home, context);
    const file = home.skill(
      'notes',
      requires({ bins: ['jot'] }),
      'Some people also like loom.',
      agent.skills,
    );
    home.tool('npm');
    home.config({ catalog: ['jot', 'loom', 'weave'].map(entry) });
    await home.cli(['connect', id, '--yes']);
    const steps = [
      [{ skill: 'notes', file }, /checked the skill notes.*: jot is missing\. Fix: `npm install .*jot-cli`/],
      ['loom export', /- loom is missing\. Fix, for the user to approve: `npm install .*loom-cli`/],
      ['node -e "require(\'docx\')"', /- Node package docx is missing .* approve: `npm install .*docx/],
      ['weave | head', /- weave is missing\. Fix, for the user to approve: `npm install .*weave-cli`/],
    ] as const;

    const { requests, output } = await agent.turn({ command: steps.map(([step]) => step) });

    expect(output).toContain('Stub reply.');
    // Each remark is first seen in the request that follows its step.
    const firsts = steps.map(([, remark]) => requests.findIndex((request) => remark.test(request)));
    expect(firsts).toEqual(steps.map((_, index) => Math.max(firsts[0], 1) + index));
    const { failures } = JSON.parse((await home.cli(['failures', '--json'])).stdout);
    expect(failures).toMatchObject([
      { name: 'weave', agent: id, count: 1, skills: [] },
      { kind: 'node', name: 'docx', skills: [] },
      { name: 'loom', skills: ['notes'], state: 'missing' },
    ]);
  },
);
