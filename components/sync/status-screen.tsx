"use client";

import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { NotConnected } from "@/components/table/empty-list";
import { AcceptAbsence } from "@/components/ui/accept-absence";
import { AccountList } from "@/components/ui/account-list";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { Loading } from "@/components/ui/empty-state";
import { ReadFailure } from "@/components/ui/read-failure";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useAccountFilter } from "@/components/ui/use-account-filter";
import { ServerMessage } from "@/components/ui/vendor-text";
import { getSync, startSync } from "@/lib/api/sync";
import { call } from "@/lib/client/call";
import { useAccountNames, useHasSeveralAccounts } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { AccountSync } from "@/lib/model/connections/account";
import { limits } from "@/lib/model/limits";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted, formatCount } from "@/lib/model/text/words";
import { SECOND } from "@/lib/model/time/time";
import {
  accountStatuses,
  intervalInWords,
  keyUses,
  type AccountStatus,
  type DataState,
  type KeyUse,
} from "./account-status";

const percent = new Intl.NumberFormat("en-US", { style: "percent", maximumFractionDigits: 1 });

function KeyUses({ uses }: { uses: KeyUse[] }): ReactNode {
  const hasSeveral = useHasSeveralAccounts();
  return (
    <ul aria-label="API keys" className="divide-y rounded-lg border empty:hidden">
      {uses.map(({ key, calls, accounts }) => {
        const share = calls / limits.upstreamCallsADay;
        return (
          <li key={key} className="flex flex-wrap items-baseline gap-x-4 gap-y-1 px-3.5 py-2">
            <div className="min-w-0 flex-1 basis-64 font-medium">
              {hasSeveral ? <AccountList ids={accounts} /> : "The API key"}
            </div>
            <div aria-hidden className="h-2 w-24 overflow-hidden rounded-full bg-hover sm:w-40">
              <div
                className={clsx("h-full", share > 0.5 ? "bg-warning-mark" : "bg-accent")}
                style={{ width: `${Math.min(share, 1) * 100}%` }}
              />
            </div>
            <p className="sm:w-48 sm:text-right">
              <span className="font-medium">{percent.format(share)}</span>{" "}
              <span className="text-muted">
                · {formatCount(calls)} of {formatCount(limits.upstreamCallsADay)}
              </span>
            </p>
          </li>
        );
      })}
    </ul>
  );
}

const SHOWN_AT_FIRST = 25;

function summaryOf(statuses: AccountStatus[]): string {
  const count = (wanted: DataState): string =>
    formatCount(statuses.filter(({ state }) => state === wanted).length);
  return `${count("failing")} failing, ${count("behind")} behind, ${count("current")} up to date.`;
}

const looks: Record<DataState, { tone: Tone; label: string }> = {
  failing: { tone: "danger", label: "Failing" },
  behind: { tone: "caution", label: "Behind" },
  current: { tone: "neutral", label: "Up to date" },
};

function LastError({
  account,
  switchedOff,
  incomplete,
  lastError,
  doubted,
}: AccountSync): ReactNode {
  if (switchedOff) return <span className="text-muted">Switched off</span>;
  if (incomplete.length === 0) return <span className="text-muted">None</span>;
  const reason = incomplete.join(" ");
  return (
    <span className={lastError === null ? "text-muted" : "text-danger"}>
      <ServerMessage accounts={[account]}>{reason}</ServerMessage>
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

function KindsTable({ kinds }: { kinds: AccountSync[] }): ReactNode {
  return (
    <CardTable label="Data by kind" columns={columns} rows={kinds} keyOf={(one) => one.resource} />
  );
}

interface AccountStatusRowProps {
  status: AccountStatus & { name: string };
  startsOpen: boolean;
}

function AccountStatusRow({ status, startsOpen }: AccountStatusRowProps): ReactNode {
  const { id, name, state, kinds, oldest, problem } = status;
  const [isOpen, setOpen] = useState(startsOpen);
  const read = useMutation({
    mutationFn: () => call(startSync, { query: { account: id } }),
    onSuccess: () => toast(`Reading ${reveal(name)} now`),
    onError: ({ message }) =>
      toast.error(`Could not start to read ${reveal(name)}`, { description: message }),
  });
  return (
    <li aria-label={reveal(name)} className="px-3.5">
      <div className="flex min-h-9 items-center gap-3">
        <button
          type="button"
          aria-expanded={isOpen}
          className="flex h-8 min-w-0 items-center gap-1.5 text-left font-medium max-md:flex-1 md:w-56"
          onClick={() => setOpen(!isOpen)}
        >
          <ChevronRight className={clsx("text-muted", isOpen && "rotate-90")} />
          <span className="truncate">
            <Untrusted>{name}</Untrusted>
          </span>
        </button>
        <span className="w-20 shrink-0">
          <Badge tone={looks[state].tone}>{looks[state].label}</Badge>
        </span>
        <span className="min-w-0 flex-1 truncate text-muted max-md:hidden">
          {problem === undefined ? (
            <>
              Oldest data: <Time value={oldest} as="age" />
            </>
          ) : (
            <Untrusted>{problem}</Untrusted>
          )}
        </span>
        <Button
          className="h-7!"
          unavailable={read.isPending && "Waiting for Parapet's answer."}
          onClick={() => read.mutate()}
        >
          Read now
        </Button>
      </div>
      {isOpen && (
        <div className="pb-2 sm:pl-5">
          <KindsTable kinds={kinds} />
        </div>
      )}
    </li>
  );
}

function AccountStatuses({ statuses }: { statuses: AccountStatus[] }): ReactNode {
  const nameOf = useAccountNames();
  const [showsAll, setShowsAll] = useState(false);
  // Rows keep their places while the pointer is on them.
  const [frozenOrder, setFrozenOrder] = useState<string[]>();
  const ordered = frozenOrder?.flatMap((id) => statuses.find((one) => one.id === id) ?? []);
  const named = (ordered ?? statuses).map((status) => ({ ...status, name: nameOf(status.id) }));
  const { box, matching, noMatch } = useAccountFilter(named);
  const isAlone = statuses.length === 1;
  return (
    <SettingsSection title="Data" description={!isAlone && summaryOf(statuses)} actions={box}>
      {noMatch ?? (
        <ul
          aria-label="Accounts"
          className="divide-y rounded-lg border"
          onPointerEnter={() => setFrozenOrder(statuses.map(({ id }) => id))}
          onPointerLeave={() => setFrozenOrder(undefined)}
        >
          {(showsAll ? matching : matching.slice(0, SHOWN_AT_FIRST)).map((status) => (
            <AccountStatusRow key={status.id} status={status} startsOpen={isAlone} />
          ))}
        </ul>
      )}
      {!showsAll && matching.length > SHOWN_AT_FIRST && (
        <Button className="self-start" onClick={() => setShowsAll(true)}>
          Show all {counted(matching.length, "account")}
        </Button>
      )}
    </SettingsSection>
  );
}

export function StatusScreen(): ReactNode {
  const { data, error, refetch } = useApiQuery(
    getSync,
    { query: { account: useAccount() } },
    { refetchInterval: 5 * SECOND },
  );
  return (
    <SettingsPage title="Status">
      {error && <ReadFailure what="the status" reason={error.message} onRetry={refetch} />}
      {!data && !error && <Loading>Loading the status…</Loading>}
      {data?.items.length === 0 && <NotConnected />}
      {data && data.items.length > 0 && (
        <>
          <SettingsSection
            title="Calls today"
            description="Parapet’s calls with each API key since midnight UTC, against the vendor’s daily limit."
          >
            <KeyUses uses={keyUses(data.items)} />
          </SettingsSection>
          <AccountStatuses statuses={accountStatuses(data.items)} />
        </>
      )}
    </SettingsPage>
  );
}
