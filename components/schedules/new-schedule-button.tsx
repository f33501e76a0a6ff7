import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { addSchedule } from "@/lib/api/schedules";
import { useAccount } from "@/lib/client/use-account";
import type { RecordKey } from "@/lib/model/lists/list";
import { ScheduleDialog, type ScheduleParts } from "./schedule-dialog";
import { newScheduleDraft, type ScheduleDraft } from "./schedule-draft";
import { useScheduleDisabledReason, useScheduleWrite } from "./use-schedule-write";

/** With targets, the schedule starts with those as its fixed devices. */
export function NewScheduleButton({ targets }: { targets?: readonly RecordKey[] }): ReactNode {
  const account = useAccount() ?? null;
  const disabledReason =
    useScheduleDisabledReason() || (targets?.length === 0 && "Select a device first.");
  const add = useScheduleWrite(addSchedule, "new");
  const [initial, setInitial] = useState<ScheduleDraft>();

  function open(): void {
    const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    const keys = targets?.map((target) => ({ account: target.account, id: target.id }));
    setInitial(newScheduleDraft(timeZone, account, keys));
  }

  async function save({ calendar, ...settings }: ScheduleParts): Promise<boolean> {
    const added = await add.send({ body: { ...settings, ...calendar } });
    if (!added) return false;
    const description = (
      <TextLink href={`/tasks/schedules#${encodeURIComponent(added.id)}`}>
        <Untrusted>{added.name}</Untrusted>
      </TextLink>
    );
    toast("Scheduled", { description });
    return true;
  }

  return (
    <>
      <Button variant={targets ? "plain" : "primary"} unavailable={disabledReason} onClick={open}>
        {targets ? "Schedule…" : "New schedule…"}
      </Button>
      {initial && (
        <ScheduleDialog
          title="New schedule"
          initial={initial}
          offersKinds={!targets}
          onSave={save}
          onClose={() => setInitial(undefined)}
        />
      )}
    </>
  );
}
