import { useQuery } from "@tanstack/react-query";
import { useId, useState, type ReactNode } from "react";
import { z } from "zod";
import { AccountFact } from "@/components/ui/account-fact";
import { AccountName } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { Fact, Facts } from "@/components/ui/facts";
import { FormDialog } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { Notice } from "@/components/ui/notice";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useForm } from "@/components/ui/use-form";
import { ServerMessage } from "@/components/ui/vendor-text";
import { previewDevices } from "@/lib/api/devices/devices";
import { requestOperation } from "@/lib/api/operations";
import type { ResponseOf } from "@/lib/api/route";
import { call } from "@/lib/client/call";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import { isOffline } from "@/lib/model/devices/device";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/lists/list";
import { scanOptions, type ScanSettings } from "@/lib/model/tasks/scan";
import { typedText } from "@/lib/model/text/typed-text";
import { andMore, counted, formatCount } from "@/lib/model/text/words";
import { announceOperation } from "./announce";
import { countsByAccount } from "./device-impact";
import { minutesInWords, scanDefaults, scanDraftOf, scanInputOf } from "./scan-draft";
import { ScanFields } from "./scan-fields";
import { useRequestDisabledReason } from "./use-request-action";

interface ScanRequest {
  targets: readonly RecordKey[];
  initial?: ScanSettings;
  /** The name of a device that is only likely to be the one meant, and must be confirmed. */
  likelyHost?: string;
  /** The incident that it is requested from. */
  incidentId?: string;
  onRequested?: () => void;
}

type ScanDialogProps = ScanRequest & { onClose: () => void };

const mostNamed = 5;

interface ScanTargetsProps {
  preview: ResponseOf<typeof previewDevices>;
  readAt: number;
  windowMinutes: number;
}

function ScanTargets({ preview, readAt, windowMinutes }: ScanTargetsProps): ReactNode {
  const { items, missing, incomplete } = preview;
  const accounts = [...countsByAccount(items)];
  const offline = items.filter((device) => isOffline(device, readAt)).length;
  const names = items.slice(0, mostNamed).map(({ hostName }) => hostName);
  return (
    <>
      {items.length > 0 && (
        <section aria-label="Targets" className="rounded-lg border bg-sunken px-3.5 py-3">
          <Facts>
            <Fact label={counted(items.length, "device")}>
              <span>
                <Untrusted>{names.join(", ")}</Untrusted>
                {andMore(items.length, mostNamed)}
              </span>
            </Fact>
            <AccountFact count={accounts.length}>
              <span>
                {accounts.map(([id, count], index) => (
                  <span key={id}>
                    {index > 0 && ", "}
                    {accounts.length > 1 && `${formatCount(count)} in `}
                    <AccountName id={id} />
                  </span>
                ))}
              </span>
            </AccountFact>
            <Fact label="Offline">
              {offline === 0
                ? "None"
                : `${counted(offline, "device")}. The scan waits up to ${minutesInWords(windowMinutes)} for ${offline === 1 ? "it" : "them"}.`}
            </Fact>
          </Facts>
        </section>
      )}
      {missing.length > 0 && (
        <Notice tone="warning">
          {counted(missing.length, "device is", "devices are")} not in the inventory, and left out.
        </Notice>
      )}
      <MissingDataList missing={incomplete}>What is shown here may be out of date.</MissingDataList>
    </>
  );
}

function ScanDialog({
  targets,
  initial,
  likelyHost,
  incidentId,
  onRequested,
  onClose,
}: ScanDialogProps): ReactNode {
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
      const operation = await send({
        body: { kind: "scan", targets: found ?? [], incidentId, ...typed },
      });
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
          The devices could not be read. <ServerMessage>{preview.error.message}</ServerMessage>{" "}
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

/** Its dialog keeps the targets as they were at the click. */
export function ScanButton({
  targets,
  label = "Scan…",
  ...request
}: ScanRequest & { label?: string }): ReactNode {
  const [frozen, setFrozen] = useState<RecordKey[]>();
  const most = limits.operationTargets;
  const disabledReason =
    useRequestDisabledReason() ||
    (targets.length === 0 && "There is no device to scan.") ||
    (targets.length > most && `An operation takes at most ${formatCount(most)} devices.`);
  return (
    <>
      <Button
        unavailable={disabledReason}
        onClick={() => setFrozen(targets.map(({ account, id }) => ({ account, id })))}
      >
        {label}
      </Button>
      {frozen && <ScanDialog {...request} targets={frozen} onClose={() => setFrozen(undefined)} />}
    </>
  );
}
