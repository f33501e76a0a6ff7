import type { ReactNode } from "react";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { Notice } from "@/components/ui/notice";
import { searchErrorOf } from "@/lib/client/request";
import type { MissingData } from "@/lib/model/lists/list";

/** What is missing from a list, and why. It goes below the rows, so as never to move them. */
export function ListWarnings({
  missing,
  error,
}: {
  missing: MissingData[];
  error: Error | null;
}): ReactNode {
  return (
    <div className="space-y-2 border-t p-2 empty:hidden">
      {error && searchErrorOf(error) === null && (
        <Notice tone="danger">{error.message} These rows are the last that could be read.</Notice>
      )}
      <MissingDataList missing={missing} />
    </div>
  );
}
