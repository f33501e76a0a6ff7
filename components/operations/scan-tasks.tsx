import type { ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { VendorText } from "@/components/ui/vendor-text";
import { taskPath } from "@/lib/client/paths";
import type { Operation } from "@/lib/model/operations/operation";
import { counted } from "@/lib/model/text/words";

/** Where a scan's receipt leads, and which devices it did not reach. */
export function ScanTasks({ operation: { targets } }: { operation: Operation }): ReactNode {
  const accountsByTask = new Map(
    targets.flatMap(({ taskId, account }) => (taskId === null ? [] : [[taskId, account] as const])),
  );
  const leftOut = targets.filter(({ outcome }) => outcome === "failed").map(({ label }) => label);
  return (
    <>
      {targets.length > 1 && leftOut.length > 0 && (
        <Notice tone="warning">
          {counted(leftOut.length, "device was", "devices were")} left out:{" "}
          <LongText>{leftOut.join(", ")}</LongText>
        </Notice>
      )}
      {accountsByTask.size > 0 && (
        <p className="text-muted">
          <VendorText>
            Confirmed means that the vendor accepted the scan. Its task shows the progress.
          </VendorText>
        </p>
      )}
      {[...accountsByTask].map(([id, account]) => (
        <p key={id}>
          <TextLink href={taskPath({ account, type: "scan", id })}>
            Follow the task
            <AccountMention id={account} before=" in " />
          </TextLink>
        </p>
      ))}
    </>
  );
}
