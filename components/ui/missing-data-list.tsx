import type { ReactNode } from "react";
import type { MissingData } from "@/lib/model/lists/list";
import { byReason, MissingDataLine } from "./missing-data-line";
import { Notice } from "./notice";

interface Props {
  missing: MissingData[];
  /** What the missing data means for this list. */
  children?: ReactNode;
}

/** What is missing from a list, if anything is. */
export function MissingDataList({
  missing,
  children = "This list may be incomplete.",
}: Props): ReactNode {
  const [first, ...others] = byReason(missing).map((missingData) => (
    <MissingDataLine key={missingData.reason} {...missingData} />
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
