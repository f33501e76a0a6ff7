import type { ReactNode } from "react";
import { TextLink } from "@/components/ui/text-link";
import { formatCount } from "@/lib/model/text/words";

/** A cell's count, which leads to the rows that it counts. The side panel has it for keyboards. */
export function CountLink({ count, href }: { count: number; href: string }): ReactNode {
  if (count === 0) return <span className="text-muted">0</span>;
  return (
    <span
      className="*:inline-block *:min-w-8 *:leading-7"
      onClick={(event) => event.stopPropagation()}
    >
      <TextLink href={href} tabIndex={-1}>
        {formatCount(count)}
      </TextLink>
    </span>
  );
}
