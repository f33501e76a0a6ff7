import { useQueryClient } from "@tanstack/react-query";
import { Pause, Play } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { WaitNotice } from "@/components/operations/approval-notice";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { ReadFailure } from "@/components/ui/read-failure";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useForm } from "@/components/ui/use-form";
import { getAttention } from "@/lib/api/notifications/notifications";
import type { ResponseOf } from "@/lib/api/route";
import { editAutomation, getAutomation } from "@/lib/api/rules";
import { useCan, useMe } from "@/lib/client/me";
import { useApiMutation, type ApiMutation } from "@/lib/client/use-api-mutation";
import { queryKeyOf, useApiQuery } from "@/lib/client/use-api-query";
import { messageOf } from "@/lib/model/problem";
import { ruleCaps, type RuleCaps } from "@/lib/model/rules/rule";
import { counted, formatCount } from "@/lib/model/text/words";
import { SECOND } from "@/lib/model/time/time";

type Automation = ResponseOf<typeof getAutomation>;

function useAutomationChange(purpose: string): ApiMutation<typeof editAutomation>["send"] {
  const client = useQueryClient();
  return useApiMutation(editAutomation, {
    subject: "automation",
    purpose,
    onResponse: async () => {
      const keys = [queryKeyOf(getAutomation, {}), queryKeyOf(getAttention, {})];
      await Promise.all(keys.map((queryKey) => client.invalidateQueries({ queryKey })));
    },
  }).send;
}

function capsInWords({ devicesPerAccount, devicesInAll }: RuleCaps): string {
  return `${counted(devicesPerAccount, "device")} an hour in each account, and ${formatCount(devicesInAll)} in all`;
}

/** An empty field must not be read as a cap of 0. */
const typedNumber = (text: string): number => (text.trim() === "" ? Number.NaN : Number(text));

function CapsDialog({ caps, onClose }: { caps: RuleCaps; onClose: () => void }): ReactNode {
  const send = useAutomationChange("caps");
  const { twoPersonRule } = useMe();
  const form = useForm({
    schema: ruleCaps,
    defaultValues: {
      devicesPerAccount: String(caps.devicesPerAccount),
      devicesInAll: String(caps.devicesInAll),
    },
    toInput: ({ devicesPerAccount, devicesInAll }) => ({
      devicesPerAccount: typedNumber(devicesPerAccount),
      devicesInAll: typedNumber(devicesInAll),
    }),
    onSubmit: async (body) => (await send({ body })) && onClose(),
  });
  return (
    <FormDialog
      form={form}
      size="medium"
      title="Caps on isolation"
      description="Past a cap, rules isolate nothing more in that hour, and ask an admin instead."
      submitLabel="Save the caps"
      onClose={onClose}
    >
      <TextField
        label="Devices an hour in each account"
        inputMode="numeric"
        {...form.field("devicesPerAccount", "The cap")}
      />
      <TextField
        label="Devices an hour in all"
        inputMode="numeric"
        {...form.field("devicesInAll", "The cap")}
      />
      {twoPersonRule && (
        <WaitNotice>
          The two-person rule is on, so a higher cap waits for a second admin.
        </WaitNotice>
      )}
    </FormDialog>
  );
}

function ResumeDialog({ onClose }: { onClose: () => void }): ReactNode {
  const send = useAutomationChange("resume");
  return (
    <ConfirmDialog
      title="Resume all rules?"
      submitLabel="Resume all rules"
      onConfirm={async () => (await send({ body: { paused: false } })) !== null}
      onClose={onClose}
    >
      <p>
        Rules that are on act again from now. Nothing is caught up, so look through the queue for
        what arrived during the pause.
      </p>
    </ConfirmDialog>
  );
}

function Status({ automation }: { automation: Automation }): ReactNode {
  const { paused, pausedBy, pausedAt, pendingCaps } = automation;
  return (
    <>
      {paused && (
        <strong className="font-semibold text-ink">
          Paused by <Untrusted>{pausedBy ?? "a restore"}</Untrusted>{" "}
          <Time value={pausedAt} as="ago" />.{" "}
        </strong>
      )}
      Without approval, rules isolate at most {capsInWords(automation)}.
      {pendingCaps && (
        <span className="text-caution">
          {" "}
          A change to {capsInWords(pendingCaps)}, waits for a second admin.
        </span>
      )}
    </>
  );
}

/** The stop switch and the caps, which hold for all rules. */
export function Brakes(): ReactNode {
  // No list's revision follows these, and anyone may change them at any time.
  const { data, error, refetch } = useApiQuery(getAutomation, {}, { refetchInterval: 5 * SECOND });
  const [open, setOpen] = useState<"caps" | "resume">();
  const close = (): void => setOpen(undefined);
  const send = useAutomationChange("pause");
  const mayPause = useCan("rules:pause");
  const mayLoosen = useCan("rules:contain") && mayPause;
  const forAdmins = !mayLoosen && "This is for admins who reach all accounts.";

  // An emergency stop asks no question, and works even if the settings could not be read.
  const pause = (): void =>
    void send({ body: { paused: true } }).catch((failure: unknown) =>
      toast.error("Rules are not paused", { description: messageOf(failure) }),
    );

  return (
    <section
      aria-label="Brakes"
      className="flex flex-wrap items-center gap-2 rounded-lg border bg-sunken px-3 py-2"
    >
      <div className="min-w-0 flex-1 basis-64 text-muted">
        {error ? (
          <ReadFailure what="the pause and the caps" reason={error.message} onRetry={refetch} />
        ) : (
          data && <Status automation={data} />
        )}
      </div>
      {data && (
        <Button unavailable={forAdmins} onClick={() => setOpen("caps")}>
          Change caps…
        </Button>
      )}
      {data?.paused ? (
        <Button unavailable={forAdmins} onClick={() => setOpen("resume")}>
          <Play /> Resume…
        </Button>
      ) : (
        <Button
          unavailable={!mayPause && "This is for analysts and admins who reach all accounts."}
          onClick={pause}
        >
          <Pause /> Pause all rules
        </Button>
      )}
      {open === "caps" && data && <CapsDialog caps={data} onClose={close} />}
      {open === "resume" && <ResumeDialog onClose={close} />}
    </section>
  );
}
