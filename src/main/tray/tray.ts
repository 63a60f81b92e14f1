import { app, Menu, nativeImage, screen, Tray, type NativeImage } from 'electron';
import { headline, type Words } from '../../shared/words.ts';
import type { Pulse } from '../../shared/views.ts';
import type { Engine } from '../engine/client.ts';
import type { Box } from '../popover/placement.ts';
import type { Popover } from '../popover/popover.ts';
import { iconLayers, type TrayLook } from './icon-layers.ts';
import { rasterize } from './raster.ts';

const IS_MAC = process.platform === 'darwin';
const POINTS = process.platform === 'linux' ? 22 : 16;

export function showTray(engine: Engine, popover: Popover, words: () => Promise<Words>): void {
  const tray = new Tray(iconOf({ kind: 'checking' }));
  let menu: Menu;
  let drawn = '';

  const draw = async (): Promise<void> => {
    const t = await words();
    const pulse = engine.pulse();
    const look = lookOf(pulse);
    const summary = t.say(headline(pulse));
    // Redrawing makes some panels flicker, and closes an open menu.
    if (drawn === `${look.kind} ${summary}`) return;
    drawn = `${look.kind} ${summary}`;

    tray.setImage(iconOf(look));
    tray.setToolTip(`Skillbar: ${summary}`);
    if (IS_MAC)
      tray.setTitle(pulse.attention > 0 ? String(pulse.attention) : '', { fontType: 'monospacedDigit' });
    menu = Menu.buildFromTemplate([
      { label: summary, enabled: false },
      { type: 'separator' },
      { label: t('window.open'), click: () => popover.show({ page: 'home' }) },
      { label: t('window.rescan'), click: () => engine.rescan(true) },
      { label: t('window.activity'), click: () => popover.show({ page: 'activity' }) },
      { label: t('window.settings'), click: () => popover.show({ page: 'settings' }) },
      { type: 'separator' },
      { label: t('window.quit'), click: () => app.quit() },
    ]);
    // On macOS a menu that is set takes the left click too.
    if (!IS_MAC) tray.setContextMenu(menu);
  };
  void draw();
  engine.on('pulse', draw);

  // Linux gives no bounds, so there the icon is where it was last clicked.
  let clicked: Box | undefined;
  popover.anchorTo(() => (tray.getBounds().width > 0 ? tray.getBounds() : clicked));
  tray.setIgnoreDoubleClickEvents(true);
  tray.on('click', () => {
    const { x, y } = screen.getCursorScreenPoint();
    clicked = { x: x - POINTS / 2, y: y - POINTS / 2, width: POINTS, height: POINTS };
    popover.toggle();
  });
  if (IS_MAC) tray.on('right-click', () => tray.popUpContextMenu(menu));
}

function lookOf({ checking, failure, attention }: Pulse): TrayLook {
  if (checking) return { kind: 'checking' };
  if (failure) return { kind: 'failed' };
  return attention > 0 ? { kind: 'attention', count: attention } : { kind: 'well' };
}

function iconOf(look: TrayLook): NativeImage {
  const layers = iconLayers(look, IS_MAC);
  const image = nativeImage.createEmpty();
  for (const scaleFactor of process.platform === 'win32' ? [1, 1.25, 1.5, 2] : [1, 2]) {
    const pixels = POINTS * scaleFactor;
    image.addRepresentation({
      scaleFactor,
      width: pixels,
      height: pixels,
      buffer: rasterize(layers, pixels),
    });
  }
  image.setTemplateImage(IS_MAC);
  return image;
}
