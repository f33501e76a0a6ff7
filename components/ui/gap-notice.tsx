import type { ReactNode } from "react";
import { AccountName } from "./account-name";
import { Notice } from "./notice";
import { Untrusted } from "./untrusted";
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
