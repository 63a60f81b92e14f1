// Preloaded into the CLI. KILL_BEFORE names a function of fs and the ending of a path: it is killed at the first such call.
const fs = require('node:fs');

const [name, ending] = process.env.KILL_BEFORE.split(' ');
const original = fs[name];
fs[name] = function (...args) {
  if (args.some((each) => typeof each === 'string' && each.endsWith(ending)))
    process.kill(process.pid, 'SIGKILL');
  return original.apply(this, args);
};
