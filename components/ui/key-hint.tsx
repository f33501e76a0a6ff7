import type { ReactNode } from "react";

export function Key({ children }: { children: string }): ReactNode {
  return (
    <kbd className="inline-block min-w-4.5 rounded border px-1 text-center font-mono text-small font-normal whitespace-nowrap text-muted">
      {children}
    </kbd>
  );
}

/** A key beside its control, which names it to screen readers with `aria-keyshortcuts`. */
export function KeyHint({ children }: { children: string }): ReactNode {
  return (
    <span aria-hidden className="flex max-md:hidden">
      <Key>{children}</Key>
    </span>
  );
}
