import { expect, test } from 'vitest';
import type { Manager } from '../../../src/core/catalog/managers/list.ts';
import type { FailureCause } from '../../../src/core/catalog/managers/rules.ts';
import { causeIn } from '../../../src/core/install/jobs/causes.ts';

test.for<[Manager, FailureCause | undefined, string, number?]>([
  ['apt', 'not-found', "E: Package 'mail-transport-agent' has no installation candidate"],
  ['apt', 'conflict', 'The following packages have unmet dependencies:\n postfix : Conflicts: a'],
  ['dnf', 'not-found', 'No match for argument: made-up\nError: Unable to find a match: made-up'],
  ['zypper', 'not-found', "Package 'made-up' not found.", 104],
  ['pacman', 'not-found', 'error: target not found: made-up'],
  ['pacman', 'stale-system', "warning: database file for 'core' does not exist\nerror: target not found: jq"],
  ['pacman', 'checksum', 'error: failed to commit transaction (invalid or corrupted package (checksum))'],
  ['apk', 'not-found', 'ERROR: unable to select packages:\n  made-up (no such package):'],
  ['brew', 'in-the-way', "Error: It seems there is already an App at '/Applications/Docker.app'."],
  ['brew', 'xcode-tools', 'Error: You have not agreed to the Xcode license.'],
  ['winget', 'not-found', '找不到与输入条件匹配的程序包。', 0x8a150014],
  ['winget', 'restart', '', -1978334967],
  ['choco', 'administrator', 'Chocolatey detected you are not running from an elevated command shell'],
  ['scoop', 'not-found', "Couldn't find manifest for 'made-up'."],
  ['npm', 'not-found', 'npm \u001b[31merror\u001b[39m \u001b[94mcode\u001b[39m E404'],
  ['npm', 'permission', 'npm error code EACCES'],
  ['npm', 'build', 'npm warn EBADENGINE Unsupported engine\nnpm error gyp ERR! build error'],
  ['yarn', 'not-found', 'error Couldn\'t find package "made-up" on the "npm" registry.'],
  ['pnpm', 'not-found', 'HTTP status client error (404 Not Found)'],
  ['bun', 'not-found', 'error: GET http://127.0.0.1/made-up - 404'],
  ['pipx', 'not-found', 'ERROR: No matching distribution found for made-up'],
  ['pip', 'network', 'Failed to establish a new connection\nERROR: No matching distribution found for jq'],
  ['gem', 'not-found', "ERROR:  Could not find a valid gem 'made-up' (>= 0)"],
  ['conda', 'not-found', 'jq >99 does not exist (perhaps a typo).\ncritical Could not solve for environment'],
  ['pixi', 'certificate', 'client error (Connect)\ninvalid peer certificate: UnknownIssuer'],
  // One manager's words and codes mean nothing from another.
  ['npm', undefined, 'error: target not found: made-up', 104],
])('%s: %s', ([via, cause, output, code]) => {
  expect(causeIn(output, { via }, code)).toBe(cause);
});
