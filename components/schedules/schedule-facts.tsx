import type { ReactNode } from "react";
import { AccountList } from "@/components/ui/account-list";
import { AccountMention } from "@/components/ui/account-name";
import { Fact, Facts } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { useHasSeveralAccounts } from "@/lib/client/me";
import { withAccount } from "@/lib/client/use-account";
import { searchPath } from "@/lib/model/record-paths";
import type { Schedule } from "@/lib/model/schedules/schedule";
import { scanScopeLabels } from "@/lib/model/tasks/scan";
import { counted } from "@/lib/model/text/words";
import { calendarInWords, formatRun } from "./calendar-draft";

function Targets({
  schedule: { q, account, targets, deviceCount },
}: {
  schedule: Schedule;
}): ReactNode {
  const hasSeveralAccounts = useHasSeveralAccounts();
  const uncounted = deviceCount === null && (
    <span className="block text-warning">
      No device could be scanned now: the inventory is unread, or the owner has lost access.
    </span>
  );
  if (targets) {
    const isShort = deviceCount !== null && deviceCount < targets.length;
    return (
      <span>
        {counted(targets.length, "fixed device")}
        {hasSeveralAccounts && (
          <>
            {" in "}
            <AccountList ids={[...new Set(targets.map((target) => target.account))]} />
          </>
        )}
        {isShort && `, of which the owner reaches ${counted(deviceCount, "device")}`}
        {uncounted}
      </span>
    );
  }
  return (
    <span>
      {q?.trim() ? (
        <code className="font-mono">
          <Untrusted>{q}</Untrusted>
        </code>
      ) : (
        "Every device"
      )}
      {account === null ? (
        hasSeveralAccounts && " in all the owner's accounts"
      ) : (
        <AccountMention id={account} before=" in " />
      )}
      {deviceCount !== null && (
        <>
          {" · "}
          <TextLink href={searchPath("/devices", q ?? "", account ?? undefined)}>
            {counted(deviceCount, "device")} now
          </TextLink>
        </>
      )}
      {uncounted}
    </span>
  );
}

export function ScheduleFacts({ schedule }: { schedule: Schedule }): ReactNode {
  const {
    timeZone,
    paused,
    account,
    options,
    owner,
    nextRuns: [next],
  } = schedule;
  return (
    <Facts>
      <Fact label="Calendar">
        <Untrusted>{`${calendarInWords(schedule)}, ${timeZone}`}</Untrusted>
      </Fact>
      <Fact label="Next run">
        {next ? (
          <time dateTime={next}>{formatRun(next, timeZone)}</time>
        ) : paused ? (
          "None while it is paused"
        ) : (
          "None is left"
        )}
      </Fact>
      {options ? (
        <>
          <Fact label="Targets">
            <Targets schedule={schedule} />
          </Fact>
          <Fact label="Scans">
            <LongText>{options.items.join("\n") || scanScopeLabels[options.scope]}</LongText>
          </Fact>
        </>
      ) : (
        <Fact label="Makes">
          <span>
            <TextLink href={withAccount("/reports", account ?? undefined)}>
              Last month’s reports
            </TextLink>
            {account === null ? (
              " for all the owner's accounts"
            ) : (
              <AccountMention id={account} before=" for " />
            )}
          </span>
        </Fact>
      )}
      <Fact label="Owner">
        <Untrusted>{owner}</Untrusted>
      </Fact>
    </Facts>
  );
}
