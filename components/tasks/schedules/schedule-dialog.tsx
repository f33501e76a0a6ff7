import { useMutation } from "@tanstack/react-query";
import { useRef, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { focusFault } from "@/components/ui/focus-fault";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { faultsOfRefusal } from "@/lib/model/field-faults";
import {
  draftedSchedule,
  type ScheduleDraft,
  type ScheduleParts,
} from "@/lib/model/schedule-draft";
import { ScheduleFields } from "./schedule-fields";
import { useNextRuns } from "./use-next-runs";

/** The fields on which a refusal is shown. Any other is shown above the buttons. */
const placedFields = ["name", "q", "targets", "at", "timeZone"];

interface Props {
  title: string;
  initial: ScheduleDraft;
  /** Answers whether it was saved. What it throws is shown, and nothing typed is lost. */
  onSave: (parts: ScheduleParts) => Promise<boolean>;
  onClose: () => void;
}

export function ScheduleDialog({ title, initial, onSave, onClose }: Props): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const [draft, setDraft] = useState(initial);
  const [wasTried, setTried] = useState(false);
  const next = useNextRuns(draft.calendar);
  const { mutate, reset, isPending, error } = useMutation({
    mutationFn: onSave,
    onSuccess: (isSaved) => isSaved && onClose(),
    onError: () => form.current && focusFault(form.current),
  });

  const { parts, faults } = draftedSchedule(draft);
  const refused = faultsOfRefusal(error);
  const busy = isPending && "Waiting for Parapet's answer.";
  return (
    // Closed while it waits, it could not show a refusal.
    <Dialog title={title} onClose={() => busy || onClose()}>
      <p className="-mt-2.5 text-muted">
        Once you save it, it scans in your name, within the accounts that you may reach.
      </p>
      <form
        ref={form}
        noValidate
        className="flex min-h-0 flex-col gap-3"
        onSubmit={(event) => {
          // React also brings here the events of the dialog in which hosts are pasted.
          if (event.target !== event.currentTarget) return;
          event.preventDefault();
          setTried(true);
          if (!parts) focusFault(event.currentTarget);
          else if (!busy) mutate(parts);
        }}
      >
        <div className="-m-1 space-y-3 overflow-y-auto p-1">
          <ScheduleFields
            draft={draft}
            faults={{ ...faultsOfRefusal(next.error), ...refused, ...(wasTried && faults) }}
            next={next}
            onChange={(change) => {
              if (error) reset();
              setDraft({ ...draft, ...change });
            }}
          />
        </div>
        {error && !placedFields.some((field) => field in refused) && (
          <Notice tone="danger">
            <Untrusted>{error.message}</Untrusted>
          </Notice>
        )}
        <div className="flex justify-end gap-2 border-t pt-3">
          <Button unavailable={busy} onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" variant="primary" unavailable={busy}>
            Save schedule
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
