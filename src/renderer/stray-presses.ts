/**
 * A button that approves, installs or mutes can appear just where the last one was, or take its focus. The second half
 * of a double click must not press it, and nor must a key that is still held down.
 */
export function ignoreStrayPresses(): void {
  const guard = (event: Event, isStray: boolean): void => {
    const button =
      event.target instanceof Element && event.target.closest('button:is(.primary, .tinted, .plain, .link)');
    if (!isStray || !button) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener('click', (event) => guard(event, event.detail > 1), { capture: true });
  window.addEventListener('keydown', (event) => guard(event, event.repeat && event.key === 'Enter'), {
    capture: true,
  });
}
