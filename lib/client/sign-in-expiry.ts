// Whether this tab's sign-in has ended. Calls report it, and the guard around the page mends it.
const listeners = new Set<() => void>();
let lapsed = false;

export function hasExpired(): boolean {
  return lapsed;
}

export function setExpired(isExpired: boolean): void {
  lapsed = isExpired;
  for (const listener of listeners) listener();
}

export function watchExpiry(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function whenSignedInAgain(): Promise<void> {
  return new Promise((resolve) => {
    const stop = watchExpiry(() => {
      if (lapsed) return;
      stop();
      resolve();
    });
  });
}
