import { useQuery } from "@tanstack/react-query";
import { useId, useState, type ReactNode } from "react";
import { z } from "zod";
import { Loading } from "@/components/ui/empty-state";
import { FormDialog } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useForm } from "@/components/ui/use-form";
import { previewDevices } from "@/lib/api/devices/devices";
import { requestOperation } from "@/lib/api/operations";
import { call } from "@/lib/client/call";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/lists/list";
import { scanOptions, type ScanSettings } from "@/lib/model/tasks/scan";
import { typedText } from "@/lib/model/text/typed-text";
import { counted } from "@/lib/model/text/words";
import { announceOperation } from "./announce";
import { scanDefaults, scanDraftOf, scanInputOf } from "./scan-draft";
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
  const [isConfirmed, setConfirmed] = useState(likelyHost === undefined);
  // Read once for each dialog, so that what the person has checked is what is sent.
  const preview = useQuery({
    queryKey: [previewDevices.path, useId()],
    queryFn: ({ signal }) => call(previewDevices, { body: { targets: [...targets] } }, signal),
    staleTime: "static",
    gcTime: 0,
  });
  const found = preview.data?.items.map(({ account, id }) => ({ account, id }));
  const { length } = found ?? targets;

  const { send } = useRequestOperation(requestOperation);
  const form = useForm({
    schema: z.object({ options: scanOptions, reason: typedText }),
    defaultValues: { scan: scanDraftOf(initial ?? scanDefaults), reason: "" },
    toInput: ({ scan, reason }) => ({ options: scanInputOf(scan), reason }),
    onSubmit: async (typed) => {
      const operation = await send({ body: { kind: "scan", targets: found ?? [], ...typed } });
      if (!operation) return;
      announceOperation(operation);
      onClose();
      onRequested?.();
    },
  });

  const draft = form.values.scan;
  const count = useCountConfirmation(length, { isNeeded: length > mostWithoutTyping });
  const disabledReason =
    (!found && "The devices have not been read.") ||
    (length === 0 && "There is no device to scan.") ||
    (!isConfirmed && "Confirm that this is the device.") ||
    count.disabledReason;
  const spec = `Scan ${counted(length, "device")}`;

  return (
    <FormDialog
      form={form}
      title={`${spec}?`}
      description="A scan starts at once, and may slow a device while it runs."
      submitLabel={spec}
      disabledReason={disabledReason}
      besideButtons={count.field}
      onClose={onClose}
    >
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
          <Untrusted>{likelyHost}</Untrusted> is the device that I mean. It matches this incident
          only by its name.
        </TickField>
      )}
      <ScanFields
        draft={draft}
        error={form.error}
        defaultName={scanDefaults.name}
        onChange={(change) => form.setValues({ scan: { ...draft, ...change } })}
      />
      <TextField
        label="Reason (optional)"
        maxLength={limits.commentCharacters}
        {...form.field("reason")}
      />
    </FormDialog>
  );
}
