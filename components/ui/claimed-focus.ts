/**
 * For `onCloseAutoFocus`. A menu gives the focus back to its button a moment after it has closed,
 * and by then a key may have opened a dialog.
 */
export function keepClaimedFocus(event: Event): void {
  if (document.activeElement?.matches("[role=dialog] *")) event.preventDefault();
}
