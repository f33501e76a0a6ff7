import { useMutation, useQuery } from "@tanstack/react-query";
import { useId, useState, type ReactNode } from "react";
import { ConfirmButtons, DialogFooter } from "@/components/ui/confirm-buttons";
import { Dialog } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/empty-state";
import { focusFault } from "@/components/ui/focus-fault";
import { TextField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { previewDevices } from "@/lib/api/devices";
import { requestOperation } from "@/lib/api/operations";
import { call } from "@/lib/client/call";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/list";
import type { ScanSettings } from "@/lib/model/scan";
import { draftedScan, scanDefaults, scanDraftOf } from "@/lib/model/scan-draft";
import { counted } from "@/lib/model/words";
import { announceOperation } from "./announce";
import { ScanFields } from "./scan-fields";
import { ScanTargets } from "./scan-targets";

export interface ScanRequest {
  targets: readonly RecordKey[];
  initial?: ScanSettings;
  /** The name of a device that is only likely to be the one meant, and must be confirmed. */
  likelyHost?: string;
  onRequested?: () => void;
}

type Props = ScanRequest & { onClose: () => void };

export function ScanDialog({
  targets,
  initial,
  likelyHost,
  onRequested,
  onClose,
}: Props): ReactNode {
  const [draft, setDraft] = useState(() => scanDraftOf(initial ?? scanDefaults));
  const [reason, setReason] = useState("");
  const [isConfirmed, setConfirmed] = useState(likelyHost === undefined);
  const [wasTried, setTried] = useState(false);
  // Read once for each dialog, so that what the person has checked is what is sent.
  const preview = useQuery({
    queryKey: [previewDevices.path, useId()],
    queryFn: ({ signal }) => call(previewDevices, { body: { targets: [...targets] } }, signal),
    staleTime: "static",
    gcTime: 0,
  });
  const found = preview.data?.items.map(({ account, id }) => ({ account, id }));
  const { length } = found ?? targets;

  const requester = useRequestOperation(requestOperation);
  const { mutate, error } = useMutation({
    mutationFn: (options: ScanSettings) =>
      requester.send({ body: { kind: "scan", targets: found ?? [], options, reason } }),
    onSuccess: (operation) => {
      if (!operation) return;
      announceOperation(operation);
      onClose();
      onRequested?.();
    },
  });

  const { options, faults } = draftedScan(draft);
  const count = useCountConfirmation(length, { isNeeded: length > mostWithoutTyping });
  const { isBusy } = requester;
  const obstacle =
    (!found && "The devices have not been read.") ||
    (length === 0 && "There is no device to scan.") ||
    (!isConfirmed && "Confirm that this is the device.") ||
    count.obstacle;
  const deed = `Scan ${counted(length, "device")}`;

  return (
    // Closed while it waits, it could not show a refusal.
    <Dialog title={`${deed}?`} onClose={() => isBusy || onClose()}>
      <p className="-mt-2.5 text-muted">
        A scan starts at once, and may slow a device while it runs.
      </p>
      <form
        noValidate
        className="flex min-h-0 flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          setTried(true);
          if (!options) focusFault(event.currentTarget);
          else if (!obstacle && !isBusy) mutate(options);
        }}
      >
        <div className="-m-1 space-y-3 overflow-y-auto p-1">
          {preview.data ? (
            <ScanTargets
              preview={preview.data}
              readAt={preview.dataUpdatedAt}
              windowMinutes={draft.windowMinutes}
            />
          ) : preview.error ? (
            <Notice tone="danger">
              The devices could not be read. <Untrusted>{preview.error.message}</Untrusted>{" "}
              <button type="button" className="underline" onClick={() => void preview.refetch()}>
                Try again
              </button>
            </Notice>
          ) : (
            <div className="flex h-23 justify-center">
              <Loading>Reading the devices…</Loading>
            </div>
          )}
          {likelyHost !== undefined && (
            <TickField checked={isConfirmed} onChange={setConfirmed}>
              <Untrusted>{likelyHost}</Untrusted> is the device that I mean. It matches this
              incident only by its name.
            </TickField>
          )}
          <ScanFields
            draft={draft}
            faults={wasTried ? faults : {}}
            defaultName={scanDefaults.name}
            onChange={(change) => setDraft({ ...draft, ...change })}
          />
          <TextField
            label="Reason (optional)"
            value={reason}
            maxLength={limits.commentCharacters}
            onChange={setReason}
          />
        </div>
        {error && (
          <Notice tone="danger">
            <Untrusted>{error.message}</Untrusted>
          </Notice>
        )}
        <DialogFooter>
          <ConfirmButtons deed={deed} isBusy={isBusy} obstacle={obstacle} onCancel={onClose}>
            {count.field}
          </ConfirmButtons>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
