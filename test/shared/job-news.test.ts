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

test('a queue tells of a prompt once, of each failure, and of one end', () => {
  const tell = follow();
  const lists = job('apt', 'succeeded', { serves: true });
  const asking = [
    job('apt', 'running', { serves: true, asking: true }),
    job('gh', 'queued'),
    job('jq', 'queued'),
  ];
  expect(tell(...asking)).toEqual([
    "apt is waiting for a password | Type the password in the job's terminal.",
  ]);
  expect(tell(...asking)).toEqual([]);

  const gh = job('gh', 'succeeded', { nowReady: ['github', 'gh-issues'] });
  expect(tell(lists, gh, job('jq', 'running'))).toEqual([]);
  const ended = [lists, gh, job('jq', 'failed', { notes: ['The disk is full.'] })];
  expect(tell(...ended)).toEqual(['jq failed | The disk is full.', 'Done: gh | github, gh-issues now work.']);
  expect(tell(...ended)).toEqual([]);
});

test('jobs from the history, and one that was cancelled, are no news', () => {
  const tell = follow();
  expect(tell(job('old', 'failed'), job('older', 'succeeded'), job('gh', 'running'))).toEqual([]);
  expect(tell(job('gh', 'cancelled'))).toEqual([]);
});
