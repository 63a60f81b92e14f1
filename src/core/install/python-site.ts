import type { CommandTask } from './plan.ts';

/** In a virtual environment's folder: the versions that come before its own packages, for pip to keep to. */
export const PINS_FILE = 'pins.txt';

// A plain line in the user site would come before the system's packages. The last thing that `site` does comes after.
const SCRIPT = `import json, os, re, site, sys, sysconfig
from importlib.metadata import distributions
ours, user = sysconfig.get_path("purelib"), site.getusersitepackages()
pins = {}
for each in distributions(path=[p for p in sys.path if not p.startswith(os.path.dirname(sys.prefix))]):
    pins.setdefault(re.sub(r"[-_.]+", "-", each.metadata.get("Name", "")).lower(), each.version or "")
with open(os.path.join(sys.prefix, "${PINS_FILE}"), "w") as file:
    file.writelines("%s==%s\\n" % pin for pin in pins.items() if pin[0] and re.fullmatch(r"\\d+(\\.\\d+)*", pin[1]))
made = [user]
while not os.path.isdir(made[-1]): made.append(os.path.dirname(made[-1]))
os.makedirs(user, exist_ok=True)
pth = os.path.join(user, "skillbar-%s.pth" % os.path.basename(sys.prefix))
with open(pth, "w") as file:
    file.write("# %s\\nimport site; site.execusercustomize = " % json.dumps(ours))
    file.write("lambda run=site.execusercustomize, add=site.addsitedir: (add(%a), run())\\n" % ours)
print(json.dumps([pth] + made[:-1]))`;

/** What a `site` task runs. It prints the file that it wrote, then the folders that it made. */
export function siteCommand(interpreter: string): CommandTask {
  return { kind: 'command', argv: [interpreter, '-c', SCRIPT] };
}
