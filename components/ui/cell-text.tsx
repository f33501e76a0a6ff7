import { clsx } from "clsx";
import type { ReactNode } from "react";
import { reveal } from "@/lib/model/text/hidden-characters";
import { Untrusted } from "./untrusted";

interface Props {
  quiet?: boolean;
  mono?: boolean;
  /** For the cell that names its row. */
  strong?: boolean;
  children: string | null;
}

/** A cell may be cut short, so the whole text is on hover. */
export function CellText({ quiet, mono, strong, children }: Props): ReactNode {
  return (
    <span
      className={clsx(
        quiet && "text-muted",
        mono && "font-mono text-small",
        strong && "font-medium",
      )}
      title={children ? reveal(children.slice(0, 500)) : undefined}
    >
      <Untrusted>{children}</Untrusted>
    </span>
  );
}
