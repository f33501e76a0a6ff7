import type { ReactNode } from "react";
import { AcceptAbsence } from "@/components/ui/accept-absence";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import type { AccountSync } from "@/lib/model/connections/account";
import { intervalInWords } from "./account-status";

function LastError({ account, switchedOff, incomplete, lastError, doubted }: AccountSync): ReactNode {
  if (switchedOff) return <span className="text-muted">Switched off</span>;
  if (incomplete.length === 0) return <span className="text-muted">None</span>;
  const reason = incomplete.join(" ");
  return (
    <span className={lastError === null ? "text-muted" : "text-danger"}>
      <Untrusted>{reason}</Untrusted>
      {doubted && <AcceptAbsence list={doubted} accounts={[account]} reason={reason} />}
    </span>
  );
}

const columns: CardColumn<AccountSync>[] = [
  { label: "Data", className: "w-24 sm:w-48", cell: ({ label }) => label },
  { label: "Age", className: "w-12 sm:w-20", cell: ({ asOf }) => <Time value={asOf} as="age" /> },
  {
    label: "Read every",
    className: "w-28 max-sm:hidden",
    cell: ({ switchedOff, everySeconds }) => (switchedOff ? "—" : intervalInWords(everySeconds)),
  },
  { label: "Last error", className: "wrap-anywhere", cell: (kind) => <LastError {...kind} /> },
];

export function KindsTable({ kinds }: { kinds: AccountSync[] }): ReactNode {
  return (
    <CardTable label="Data by kind" columns={columns} rows={kinds} keyOf={(one) => one.resource} />
  );
}
