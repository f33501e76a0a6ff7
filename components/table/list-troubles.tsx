import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { searchFaultOf } from "@/lib/client/request";
import type { Gap } from "@/lib/model/list";

function Gaps({ gaps }: { gaps: Gap[] }): ReactNode {
  const [first, ...others] = gaps.map(({ account, reason }) => (
    <p key={account + reason}>
      <AccountName id={account} />: <Untrusted>{reason}</Untrusted>
    </p>
  ));
  return (
    <Notice tone="warning">
      <p className="font-medium">This list may be incomplete.</p>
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

/** What is missing from a list, and why. It goes below the rows, so as never to move them. */
export function ListTroubles({ gaps, error }: { gaps: Gap[]; error: Error | null }): ReactNode {
  return (
    <div className="space-y-2 border-t p-2 empty:hidden">
      {error && searchFaultOf(error) === null && (
        <Notice tone="danger">{error.message} These rows are the last that could be read.</Notice>
      )}
      {gaps.length > 0 && <Gaps gaps={gaps} />}
    </div>
  );
}
