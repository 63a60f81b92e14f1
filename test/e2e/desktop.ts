// The desktop around the app: its real tray and notification daemon.
import { execa } from 'execa';
import type { TestContext } from 'vitest';
import { iconLayers, type TrayLook } from '../../src/main/tray/icon-layers.ts';
import { rasterize } from '../../src/main/tray/raster.ts';
import { needs } from '../support/needs.ts';

/** Where the panel puts its only icon. */
const ICON = { x: 1248, y: 1, size: 30 };

export async function needsDesktop(context: TestContext) {
  const answers = await Promise.all([
    findWindow('--class', 'trayer').then((id) => ({ failed: id === '' })),
    execa('dunstctl', ['count'], { reject: false }),
    execa('import', ['-version'], { reject: false }),
  ]);
  needs(
    context,
    answers.every(({ failed }) => !failed),
    'a Linux desktop with trayer, dunst, xdotool and ImageMagick',
  );
}

export const xdotool = (...args: (string | number)[]) => execa('xdotool', args.map(String));

/** Its id, or nothing. The search fails when any window closes meanwhile, and is then made again. */
export async function findWindow(...query: string[]): Promise<string> {
  const { stdout, stderr } = await execa('xdotool', ['search', ...query], { reject: false });
  return stderr?.includes('BadWindow') ? findWindow(...query) : (stdout ?? '');
}

/** Answers the system's own file chooser. */
export async function pickFile(path: string) {
  const dialog = await findWindow('--sync', '--onlyvisible', '--name', '^(Open|Select) (File|Folder)');
  await xdotool('windowactivate', '--sync', dialog, 'sleep', 1, 'key', 'ctrl+l', 'sleep', 0.5, 'type', path);
  await xdotool('sleep', 1, 'key', 'alt+o');
}

export const clickTray = (button = 1) => xdotool('mousemove', ICON.x + 15, ICON.y + 15, 'click', button);

const LOOKS: Record<string, TrayLook> = {
  well: { kind: 'well' },
  checking: { kind: 'checking' },
  working: { kind: 'working' },
  failed: { kind: 'failed' },
  ...Object.fromEntries(
    [1, 2, 3, 9].flatMap((count) => [
      [count, { kind: 'attention', count, isSevere: true }],
      [`amber ${count}`, { kind: 'attention', count, isSevere: false }],
    ]),
  ),
};

/** Reads the tray icon off the screen: `well`, `checking`, `working`, `failed`, a count on red, or `amber` and a count. */
export async function trayShows() {
  const { x, y, size } = ICON;
  const crop = ['-window', 'root', '-crop', `${size}x${size}+${x}+${y}`, '-depth', '8', 'bgra:-'];
  const { stdout: seen } = await execa('import', crop, { encoding: 'buffer', stripFinalNewline: false });
  const [nearest] = Object.entries(LOOKS)
    .map(([name, look]) => {
      const drawn = rasterize(iconLayers(look, false), size);
      const difference = drawn.reduce(
        (sum, value, at) => sum + (drawn[at | 3] === 255 ? Math.abs(value - seen[at]) : 0),
        0,
      );
      return { name, difference: difference / drawn.length };
    })
    .sort((a, b) => a.difference - b.difference);
  return nearest.difference < 15 ? nearest.name : 'no icon';
}

/** Every notification about `tool` that has reached the daemon. Those on the screen are closed. */
export async function notificationsOf(tool: string) {
  await execa('dunstctl', ['close-all']);
  const history: Record<string, { data: string }>[] = JSON.parse(
    (await execa('dunstctl', ['history'])).stdout,
  ).data[0];
  return history
    .map(({ summary, body }) => ({ title: summary.data, body: body.data }))
    .filter(({ title }) => title.includes(tool));
}

export async function notificationsOnScreen() {
  return Number((await execa('dunstctl', ['count', 'displayed'])).stdout);
}

export const clickNotification = () => execa('dunstctl', ['action', '0']);
