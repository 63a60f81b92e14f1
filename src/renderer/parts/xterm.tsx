import { FitAddon } from '@xterm/addon-fit';
import { Terminal as Xterm } from '@xterm/xterm';
import '@xterm/xterm/css/xterm.css';
import { useEffect, useRef, type ReactNode } from 'react';
import { useWords, useStore } from '../state/store.ts';

export default function JobScreen({
  id,
  live,
  asking,
}: {
  id: string;
  live: boolean;
  asking?: boolean;
}): ReactNode {
  const t = useWords();
  const box = useRef<HTMLDivElement>(null);
  const xterm = useRef<Xterm>(undefined);
  const visible = useStore((state) => state.frame?.visible);

  // A hidden page draws slowly, which would hold the job back. It catches up from the replay when it shows again.
  useEffect(() => {
    if (!box.current || !visible) return undefined;
    Xterm.strings.promptLabel = t('window.terminal');
    const { terminal, close } = attach(box.current, id);
    xterm.current = terminal;
    return close;
  }, [id, visible, t]);

  useEffect(() => {
    if (!xterm.current || !visible) return;
    xterm.current.options.disableStdin = !live;
    if (live) xterm.current.focus();
  }, [id, live, asking, visible, t]);

  return <div ref={box} />;
}

function attach(element: HTMLElement, id: string): { terminal: Xterm; close(this: void): void } {
  const { skillbar } = window;
  const terminal = new Xterm({
    fontFamily: getComputedStyle(element).getPropertyValue('--mono'),
    fontSize: 11,
    convertEol: true,
    scrollback: 5000,
    minimumContrastRatio: 4.5,
    screenReaderMode: true,
    theme: { background: '#141518', foreground: '#e6e7ea' },
    // A program's links are a stranger's links.
    linkHandler: { activate: () => undefined },
  });
  const fit = new FitAddon();
  terminal.loadAddon(fit);
  terminal.open(element);
  terminal.attachCustomKeyEventHandler((event) => isForProgram(event, terminal));

  // Old output may ask the terminal a question, whose answer must not be typed a second time.
  let replaying = false;
  terminal.onData((input) => replaying || void skillbar.request('job:write', { id, input }));
  const stopListening = skillbar.on('output', ({ id: from, text, replay }) => {
    if (from !== id) return;
    if (replay) terminal.reset();
    replaying ||= replay === true;
    terminal.write(text, () => {
      if (replay) replaying = false;
      else void skillbar.request('job:drawn', { characters: text.length });
    });
  });

  const resize = (): void => {
    fit.fit();
    void skillbar.request('job:resize', { id, columns: terminal.cols, rows: terminal.rows });
  };
  const sizer = new ResizeObserver(resize);
  sizer.observe(element);
  resize();
  void skillbar.request('job:follow', { id });

  return {
    terminal,
    close() {
      sizer.disconnect();
      stopListening();
      void skillbar.request('job:follow', {});
      terminal.dispose();
    },
  };
}

/** Shift+Tab is the way out by keyboard. Copy and paste are the page's, and so is every key once the job has ended. */
function isForProgram({ key, shiftKey, ctrlKey }: KeyboardEvent, terminal: Xterm): boolean {
  if (terminal.options.disableStdin || (key === 'Tab' && shiftKey)) return false;
  return !(ctrlKey && (key === 'v' || (key === 'c' && terminal.hasSelection())));
}
