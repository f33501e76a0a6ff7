import { useRef, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { DispositionField } from "@/components/incidents/disposition-field";
import { announceOperation } from "@/components/operations/announce";
import { FormDialog } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useForm } from "@/components/ui/use-form";
import { getCase, updateCase } from "@/lib/api/cases/cases";
import { getOperation } from "@/lib/api/operations";
import { call } from "@/lib/client/call";
import { useInAccount } from "@/lib/client/me";
import { statusOf } from "@/lib/client/request";
import type { CaseDetail, CaseDevice } from "@/lib/model/cases/case";
import { isCutOff } from "@/lib/model/devices/device";
import type { Disposition } from "@/lib/model/incidents/incident";
import { problem } from "@/lib/model/problem";
import { andMore, counted } from "@/lib/model/text/words";
import { changesSince } from "./changes-since";
import { useCaseWrite } from "./use-case";
import { useCaseComment } from "./use-case-comment";

const MOST_NAMED = 8;

function StillIsolated({ devices }: { devices: CaseDevice[] }): ReactNode {
  const names = devices.filter(isCutOff).map(({ hostName }) => hostName);
  if (names.length === 0) return null;
  return (
    <Notice tone="warning">
      <p className="font-medium">
        {counted(names.length, "device is", "devices are")} still isolated. Closing releases none.
      </p>
      <Untrusted>{names.slice(0, MOST_NAMED).join(", ")}</Untrusted>
      {andMore(names.length, MOST_NAMED)}
    </Notice>
  );
}

/** The case is closed by now, so a receipt that cannot be read is no failure. */
async function announce({ number, closeOperation: id }: CaseDetail): Promise<void> {
  toast(`Closed case ${number}`);
  if (id === null) return;
  const args = { params: { id }, query: { targetLimit: 0 } };
  await call(getOperation, args).then(announceOperation, () => undefined);
}

interface Props {
  detail: CaseDetail;
  onClose: () => void;
  /** Called once the case is closed. */
  onClosed: (() => void) | undefined;
}

export function CloseCaseDialog({ detail, onClose, onClosed }: Props): ReactNode {
  // What is closed is the case as the person has read it, whatever has arrived since.
  const [seen, setSeen] = useState(detail);
  const [changes, setChanges] = useState<string[]>([]);
  const params = { account: seen.account, id: seen.id };
  const { send } = useCaseWrite(updateCase, params, "close");
  const draft = useCaseComment(params);
  // A field of one line would drop the line breaks of a longer draft, so that is sent beside it.
  const [drafted] = useState(draft.isBusy ? "" : draft.text.trim());
  const countField = useRef<HTMLInputElement>(null);
  const submitButton = useRef<HTMLButtonElement>(null);
  const count = seen.openIncidentCount;
  const isNeeded = count > mostWithoutTyping;
  const confirmation = useCountConfirmation(count, { isNeeded, ref: countField });

  async function showChanges(error: unknown): Promise<never> {
    const now = statusOf(error) === 409 ? await call(getCase, { params }) : seen;
    if (now.id === seen.id && now.revision === seen.revision) throw error;
    setChanges(changesSince(seen, now));
    setSeen(now);
    throw problem(
      409,
      "The case has changed, so you have closed nothing. Read what changed first.",
    );
  }

  const defaultValues: { disposition?: Disposition; comment: string } = { comment: "" };
  const form = useForm({
    schema: updateCase.body,
    defaultValues,
    toInput: ({ disposition, comment }) => ({
      status: "closed",
      disposition,
      comment: `${drafted}\n\n${comment}`.trim() || undefined,
      revision: seen.revision,
    }),
    async onSubmit(body) {
      const closed = await send({ params, body }).catch(showChanges);
      if (!closed) return;
      if (drafted !== "") draft.edit("");
      void announce(closed);
      onClose();
      onClosed?.();
    },
  });

  return (
    <FormDialog
      form={{ ...form, isDirty: form.values.comment !== "" }}
      title={`Close case ${seen.number}${useInAccount(seen.account)}?`}
      onClose={onClose}
      submitLabel={
        count > 0 ? `Close the case and ${counted(count, "incident")}` : "Close the case"
      }
      submitRef={submitButton}
      disabledReason={
        (seen.status === "closed" && "It is closed already.") ||
        (!form.values.disposition && "Choose a disposition first.") ||
        confirmation.disabledReason
      }
      besideButtons={confirmation.field}
    >
      <p className="line-clamp-2 wrap-anywhere text-muted">
        <Untrusted>{seen.title}</Untrusted>
      </p>
      {changes.length > 0 && (
        <ul
          aria-label="What changed"
          className="list-disc rounded-md border py-2 pr-3 pl-7 wrap-anywhere"
        >
          {changes.map((change, index) => (
            <li key={index}>
              <Untrusted>{change}</Untrusted>
            </li>
          ))}
        </ul>
      )}
      <StillIsolated devices={detail.devices} />
      <DispositionField
        chosen={form.values.disposition}
        onChoose={(disposition) => form.setValues({ disposition })}
        onKeyed={() => (countField.current ?? submitButton.current)?.focus()}
      />
      {drafted !== "" && (
        <p className="line-clamp-3 wrap-anywhere">
          <span className="text-muted">With your comment:</span>{" "}
          <Untrusted>{drafted.slice(0, 500)}</Untrusted>
        </p>
      )}
      <TextField label="Comment (optional)" {...form.field("comment", "The comment")} />
    </FormDialog>
  );
}
