import { clsx } from "clsx";
import type { ReactNode } from "react";

export const tones = {
  neutral: "bg-hover text-muted",
  accent: "bg-accent-soft text-accent",
  caution: "bg-caution-soft text-caution",
  warning: "bg-warning-soft text-warning",
  danger: "bg-danger-soft text-danger",
};
export type Tone = keyof typeof tones;

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={clsx(
        "inline-block max-w-full shrink-0 truncate rounded px-1.5 py-0.5 align-middle text-small font-medium",
        tones[tone],
      )}
    >
      {children}
    </span>
  );
}
