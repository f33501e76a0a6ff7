// Whether this tab's session has expired. API calls set it, and the page's sign-in guard clears it.
const listeners = new Set<() => void>();
let expired = false;

export function hasExpired(): boolean {
  return expired;
}

export function setExpired(isExpired: boolean): void {
  expired = isExpired;
  for (const listener of listeners) listener();
}

export function watchExpiry(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function whenSignedInAgain(): Promise<void> {
  return new Promise((resolve) => {
    const stop = watchExpiry(() => {
      if (expired) return;
      stop();
      resolve();
    });
  });
}
