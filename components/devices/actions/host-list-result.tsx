import { useState, type ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { useCloseGuard } from "@/components/ui/dialog";
import { SelectField } from "@/components/ui/labelled-field";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { useHasSeveralAccounts } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/lists/list";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted, formatCount } from "@/lib/model/text/words";
import { chosenDevices, type HostChoices } from "./host-choices";
import { AmbiguousHosts, MatchedHosts, UnmatchedHosts } from "./host-groups";
import type { HostMatcher, Reading } from "./use-host-matches";

function Summary({ reading: { list, matches } }: { reading: Reading }): ReactNode {
  const hasSeveralAccounts = useHasSeveralAccounts();
  const account = useAccount();
  return (
    <div role="status" className="wrap-anywhere">
      <p className="text-lead font-medium">
        {matches
          ? `${formatCount(matches.matched.length)} matched, ${formatCount(matches.ambiguous.length)} ambiguous, ${formatCount(matches.unmatched.length)} not found`
          : "Several columns name devices. Choose the one to read."}
      </p>
      <p className="text-muted">
        From {list instanceof File ? <Untrusted>{list.name}</Untrusted> : "the pasted list"}
        {account === undefined ? (
          hasSeveralAccounts && ", in all your accounts"
        ) : (
          <AccountMention id={account} before=", in " />
        )}
        .
      </p>
    </div>
  );
}

function countDisabledReason(count: number): string | false {
  if (count === 0) return "No device is matched or chosen.";
  const most = limits.operationTargets;
  return count > most && `A selection holds at most ${formatCount(most)} devices. Split the list.`;
}

const numbered = (names: string[]): { value: string; label: string }[] =>
  names.map((name, at) => ({ value: String(at + 1), label: reveal(name) }));

interface Props {
  reading: Reading;
  matcher: HostMatcher;
  replaces: number;
  onSelect: (keys: RecordKey[]) => void;
}

export function HostListResult({ reading, matcher, replaces, onSelect }: Props): ReactNode {
  const { list, sheets, sheet, columns, matches } = reading;
  const [choices, setChoices] = useState<HostChoices>(new Map());
  // A file can be chosen again, but pasted text would be lost.
  useCloseGuard(list instanceof File ? null : "dirty");
  const keys = chosenDevices(matches?.matched ?? [], choices);
  const undecided = (matches?.ambiguous.length ?? 0) - choices.size;

  return (
    <>
      <div className="-m-1 space-y-3 overflow-y-auto p-1">
        <Summary reading={reading} />
        <div className="grid gap-3 empty:hidden sm:grid-cols-2">
          {sheets.length > 1 && (
            <SelectField
              label="Sheet"
              choices={numbered(sheets)}
              value={String(sheet)}
              onChange={(chosen) => matcher.read(list, { sheet: Number(chosen) })}
            />
          )}
          {columns.length > 1 && (
            <SelectField
              label="Column that names the devices"
              choices={numbered(columns)}
              value={String(matches?.column ?? "")}
              onChange={(chosen) =>
                matcher.read(list, { sheet: sheet ?? undefined, column: Number(chosen) })
              }
            />
          )}
        </div>
        {matches && (
          <>
            <MissingDataList missing={matches.incomplete}>
              The inventory is incomplete, so a host, or another with the same name, may have been
              missed.
            </MissingDataList>
            {matches.notes.length > 0 && (
              <Notice tone="warning">
                <Untrusted>{matches.notes.join(" ")}</Untrusted>
              </Notice>
            )}
            <AmbiguousHosts
              hosts={matches.ambiguous}
              choices={choices}
              onChoose={(input, device) => setChoices(new Map(choices).set(input, device))}
            />
            <UnmatchedHosts inputs={matches.unmatched} />
            <MatchedHosts hosts={matches.matched} />
          </>
        )}
      </div>
      {replaces > 0 && (
        <Notice tone="warning">
          This list replaces your selection of {counted(replaces, "device")}.
        </Notice>
      )}
      {matcher.failure && (
        <Notice tone="danger">
          <Untrusted>{matcher.failure}</Untrusted>
        </Notice>
      )}
      <div className="flex flex-wrap items-center justify-end gap-2 border-t pt-3">
        {undecided > 0 && (
          <p className="mr-auto text-muted">
            {counted(undecided, "undecided host is", "undecided hosts are")} left out.
          </p>
        )}
        <div className="flex gap-2">
          <Button onClick={matcher.forget}>Back</Button>
          <Button
            variant="primary"
            unavailable={
              (matcher.isBusy && "Reading the list.") || countDisabledReason(keys.length)
            }
            // The second half of a double click on "Find devices" may land here.
            onClick={({ detail }) => detail < 2 && onSelect(keys)}
          >
            Select {counted(keys.length, "device")}
          </Button>
        </div>
      </div>
    </>
  );
}
