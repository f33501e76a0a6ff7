import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { AccountList } from "@/components/ui/account-list";
import { Button } from "@/components/ui/button";
import { CardNote } from "@/components/ui/dashboard-card";
import { FormDialog } from "@/components/ui/form-dialog";
import { SelectField } from "@/components/ui/labelled-field";
import { LongText } from "@/components/ui/long-text";
import { TextAreaField } from "@/components/ui/text-area-field";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useForm } from "@/components/ui/use-form";
import { addShiftNote, getLastShiftNote } from "@/lib/api/overview";
import { useHasSeveralAccounts, useMe } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { useApiQuery } from "@/lib/client/use-api-query";
import { reveal } from "@/lib/model/text/hidden-characters";
import { overviewRead, ReadCard } from "./read-card";

export function ShiftNoteCard(): ReactNode {
  const hasSeveralAccounts = useHasSeveralAccounts();
  const reading = useApiQuery(getLastShiftNote, { query: { account: useAccount() } }, overviewRead);
  const last = reading.data?.note;
  const byline = last && (
    <span title={reveal(last.author)} className="wrap-anywhere">
      <Untrusted>{last.author.replace(/@.*/, "")}</Untrusted> ·{" "}
      <Time value={last.writtenAt} as="brief" />
    </span>
  );
  return (
    <ReadCard title="Shift note" what="the shift note" aside={byline} reading={reading}>
      {({ note }) =>
        note ? (
          <>
            <LongText key={note.id}>{note.text}</LongText>
            {hasSeveralAccounts && note.accounts !== "all" && (
              <CardNote>
                For <AccountList ids={note.accounts} />
              </CardNote>
            )}
          </>
        ) : (
          <p className="text-muted">Nobody has left a note for you yet.</p>
        )
      }
    </ReadCard>
  );
}

const ALL = "*";

function ShiftNoteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { accounts } = useMe();
  const [only] = accounts.length === 1 ? accounts : [];
  const { send } = useApiMutation(addShiftNote, { subject: "shift note", purpose: "write" });
  const form = useForm({
    schema: addShiftNote.body,
    defaultValues: { text: "", accounts: useAccount() ?? only?.id ?? ALL },
    toInput: ({ text, accounts }) => ({ text, accounts: accounts === ALL ? "all" : [accounts] }),
    async onSubmit(body): Promise<void> {
      if (!(await send({ body }))) return;
      toast("The shift note is saved");
      onClose();
    },
  });
  return (
    <FormDialog
      form={form}
      title="Write a shift note"
      description="It takes the place of the last one, for those who reach all the accounts that it is for."
      submitLabel="Save the note"
      onClose={onClose}
    >
      <TextAreaField
        {...form.field("text", "The note")}
        label="Note"
        placeholder="What is under way, and what the next shift should do"
      />
      {!only && (
        <SelectField
          {...form.field("accounts", "The accounts")}
          label="For"
          choices={[
            { value: ALL, label: "All my accounts" },
            ...accounts.map(({ id, name }) => ({ value: id, label: reveal(name) })),
          ]}
        />
      )}
    </FormDialog>
  );
}

export function WriteShiftNote(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Write a shift note</Button>
      {isOpen && <ShiftNoteDialog onClose={() => setOpen(false)} />}
    </>
  );
}
