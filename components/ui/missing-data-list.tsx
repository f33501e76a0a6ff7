import type { ReactNode } from "react";
import type { MissingData } from "@/lib/model/lists/list";
import { byReason, MissingDataLine } from "./missing-data-line";
import { Notice } from "./notice";

interface Props {
  gaps: MissingData[];
  /** What follows from them. */
  children?: ReactNode;
}

/** What is missing from a list, if anything is. */
export function MissingDataList({
  gaps,
  children = "This list may be incomplete.",
}: Props): ReactNode {
  const [first, ...others] = byReason(gaps).map((gap) => (
    <MissingDataLine key={gap.reason} {...gap} />
  ));
  if (!first) return null;
  return (
    <Notice tone="warning">
      <p className="font-medium">{children}</p>
      {first}
      {others.length > 0 && (
        <details className="max-h-32 overflow-y-auto">
          <summary className="cursor-pointer">{others.length} more</summary>
          {others}
        </details>
      )}
    </Notice>
  );
}
