// Whether this tab's sign-in has ended. Calls report it, and the guard around the page mends it.
const listeners = new Set<() => void>();
let lapsed = false;

export function hasLapsed(): boolean {
  return lapsed;
}

export function setLapsed(isLapsed: boolean): void {
  lapsed = isLapsed;
  for (const listener of listeners) listener();
}

export function watchLapse(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function whenSignedInAgain(): Promise<void> {
  return new Promise((resolve) => {
    const stop = watchLapse(() => {
      if (lapsed) return;
      stop();
      resolve();
    });
  });
}
