import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import type { Gap } from "@/lib/model/list";

/** The children say what follows from the gaps. */
export function GapNotice({ gaps, children }: { gaps: Gap[]; children: ReactNode }): ReactNode {
  if (gaps.length === 0) return null;
  return (
    <Notice tone="warning">
      <p className="font-medium">{children}</p>
      {gaps.map(({ account, reason }, index) => (
        <p key={index}>
          <AccountName id={account} />: <Untrusted>{reason}</Untrusted>
        </p>
      ))}
    </Notice>
  );
}
