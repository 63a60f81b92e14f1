// Preloaded into the CLI. Kills it just before its Nth file operation under SKILLBAR_HOME, counting from the lock.
const fs = require('node:fs');

let left = Number(process.env.KILL_AT_STEP);
let locked = false;

function watch(owner, name) {
  const original = owner[name];
  owner[name] = function (target, ...rest) {
    locked ||= String(target).endsWith('.lock');
    const isOurs = typeof target === 'number' || String(target).startsWith(process.env.SKILLBAR_HOME);
    if (locked && isOurs && left-- === 0) process.kill(process.pid, 'SIGKILL');
    return original.call(this, target, ...rest);
  };
}

for (const name of ['mkdir', 'rename', 'rmdir']) watch(fs, name);
for (const name of ['open', 'rm']) watch(fs.promises, name);
