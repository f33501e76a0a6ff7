/** Goes to the first field at fault, which may be scrolled away or behind a disclosure. */
export function focusFault(form: HTMLFormElement): void {
  // The faults are drawn by the render that is still to come.
  requestAnimationFrame(() => {
    const field = form.querySelector<HTMLElement>("[aria-invalid=true]");
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
    field?.scrollIntoView({ block: "center" });
  });
}
