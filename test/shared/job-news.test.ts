import { expect, test } from 'vitest';
import { english } from '../../src/core/messages/speaker.ts';
import { followJobs } from '../../src/shared/job-news.ts';

const job = (id: string, state: string, more = {}) => ({
  id,
  subject: id,
  action: 'install',
  state,
  notes: [],
  ...more,
});

function follow() {
  const newsIn = followJobs();
  return (...jobs: object[]) => english(newsIn(jobs as never)).map(({ title, body }) => `${title} | ${body}`);
}

test('a queue tells of a prompt once, and of one end that counts its failures', () => {
  const tell = follow();
  const lists = job('apt', 'succeeded', { serves: true });
  const asking = [
    job('apt', 'running', { serves: true, asking: true }),
    job('gh', 'running', { asking: true, terminal: 'apt' }),
    job('jq', 'queued'),
  ];
  expect(tell(...asking)).toEqual(['apt is waiting for a password | Open Skillbar to type it.']);
  expect(tell(...asking)).toEqual([]);

  const gh = job('gh', 'succeeded', { nowReady: ['github', 'gh-issues'] });
  expect(tell(lists, gh, job('jq', 'running'))).toEqual([]);
  const ended = [lists, gh, job('jq', 'failed', { notes: ['The disk is full.'] })];
  expect(tell(...ended)).toEqual(['1 installed, 1 failed | Failed: jq. github, gh-issues now work.']);
  expect(tell(...ended)).toEqual([]);
});

test('a job that is alone ends with its cause, or with the skills that now work', () => {
  const tell = follow();
  tell(job('jq', 'running'));
  expect(tell(job('jq', 'failed', { notes: ['The disk is full.'] }))).toEqual([
    'jq failed | The disk is full.',
  ]);
  tell(job('gh', 'running'));
  expect(tell(job('gh', 'succeeded', { nowReady: ['github'] }))).toEqual(['Done: gh | github now works.']);
});

test('jobs from the history, and one that was cancelled, are no news', () => {
  const tell = follow();
  expect(tell(job('old', 'failed'), job('older', 'succeeded'), job('gh', 'running'))).toEqual([]);
  expect(tell(job('gh', 'cancelled'))).toEqual([]);
});
