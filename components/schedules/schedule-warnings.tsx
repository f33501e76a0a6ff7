import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { ServerMessage } from "@/components/ui/vendor-text";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { counted } from "@/lib/model/text/words";
import { useSchedules } from "./use-schedules";

const mostNamed = 3;
const outcomeWords = { failed: "failed", missed: "was missed", matchedNothing: "matched nothing" };

/** The schedules whose last run scanned nothing. */
export function ScheduleWarnings(): ReactNode {
  const account = useAccount();
  const { data, error } = useSchedules();
  if (error && !data) {
    return (
      <Notice tone="warning">
        The schedules could not be checked. <ServerMessage>{error.message}</ServerMessage>
      </Notice>
    );
  }
  const unsuccessful = (data?.items ?? []).flatMap(({ id, name, runs: [last] }) =>
    last && last.outcome !== "started"
      ? [{ id, name, dueAt: last.dueAt, outcome: outcomeWords[last.outcome] }]
      : [],
  );
  if (unsuccessful.length === 0) return null;
  const path = withAccount("/tasks/schedules", account);
  return (
    <Notice tone="warning">
      {unsuccessful.slice(0, mostNamed).map(({ id, name, dueAt, outcome }) => (
        <p key={id}>
          The last run of the schedule{" "}
          <TextLink href={`${path}#${encodeURIComponent(id)}`}>
            <Untrusted>{name}</Untrusted>
          </TextLink>{" "}
          {outcome}, <Time value={dueAt} as="ago" />.
        </p>
      ))}
      {unsuccessful.length > mostNamed && (
        <TextLink href={path}>
          And {counted(unsuccessful.length - mostNamed, "other schedule")}
        </TextLink>
      )}
    </Notice>
  );
}
