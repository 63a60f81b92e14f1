/** A button that approves, installs or mutes can appear just where the last one was, and the second half of a double click must not press it. */
export function ignoreDoubleClicks(): void {
  const guard = (event: MouseEvent): void => {
    if (
      event.detail < 2 ||
      !(event.target instanceof Element) ||
      !event.target.closest('button.primary, button.tinted, button.plain, button.link')
    )
      return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener('click', guard, { capture: true });
}
