/** When the control that has the focus goes away, as a pressed button often does, the page keeps it. */
export function keepFocus(): void {
  new MutationObserver(() => {
    if (document.activeElement !== document.body) return;
    const page = document.querySelector('.page:not([inert])');
    (
      page?.querySelector<HTMLElement>('input[type=search]') ?? page?.querySelector<HTMLElement>('main')
    )?.focus({
      preventScroll: true,
    });
  }).observe(document.body, { childList: true, subtree: true });
}
