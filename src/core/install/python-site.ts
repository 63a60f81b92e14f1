import type { CommandTask } from './plan.ts';

/** In a virtual environment's folder: the versions that come before its own packages, for pip to keep to. */
export const PINS_FILE = 'pins.txt';

const PTH = 'os.path.join(site.getusersitepackages(), "skillbar-%s.pth" % os.path.basename(sys.prefix))';

// A plain line in the user site would come before the system's packages. The last thing that `site` does comes after.
const SCRIPT = `import json, os, re, site, sys, sysconfig
from importlib.metadata import distributions
ours, user = sysconfig.get_path("purelib"), site.getusersitepackages()
pins = {}
for each in distributions(path=[p for p in sys.path if not p.startswith(os.path.dirname(sys.prefix))]):
    pins.setdefault(re.sub(r"[-_.]+", "-", each.metadata.get("Name", "")).lower(), each.version or "")
with open(os.path.join(sys.prefix, "${PINS_FILE}"), "w") as file:
    file.writelines("%s==%s\\n" % pin for pin in pins.items() if pin[0] and re.fullmatch(r"\\d+(\\.\\d+)*", pin[1]))
os.makedirs(user, exist_ok=True)
pth = ${PTH}
with open(pth, "w") as file:
    file.write("# %s\\nimport site; site.execusercustomize = " % json.dumps(ours))
    file.write("lambda run=site.execusercustomize, add=site.addsitedir: (add(%a), run())\\n" % ours)`;

/** What a `site` task runs. */
export function siteCommand(interpreter: string): CommandTask {
  return { kind: 'command', argv: [interpreter, '-c', SCRIPT] };
}

/** Prints, as JSON, the file that a `site` task would write. */
export function siteFileCommand(interpreter: string): CommandTask {
  return {
    kind: 'command',
    argv: [interpreter, '-c', `import json, os, site, sys; print(json.dumps(${PTH}))`],
  };
}
