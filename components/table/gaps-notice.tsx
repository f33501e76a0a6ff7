import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import type { Gap } from "@/lib/model/list";

/** What is missing from a list, and why. */
export function GapsNotice({ gaps }: { gaps: Gap[] }): ReactNode {
  const [first, ...others] = gaps.map(({ account, reason }) => (
    <p key={account + reason}>
      <AccountName id={account} />: <Untrusted>{reason}</Untrusted>
    </p>
  ));
  return (
    <div className="mt-auto border-t p-2">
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
    </div>
  );
}
