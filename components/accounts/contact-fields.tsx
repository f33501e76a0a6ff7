import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/labelled-field";
import { TextAreaField } from "@/components/ui/text-area-field";
import { TickField } from "@/components/ui/tick-field";
import type { FormModel } from "@/components/ui/use-form";
import { limits } from "@/lib/model/limits";
import type { ContactDraft, ProfileDraft } from "./profile-draft";

interface Props {
  form: FormModel<ProfileDraft>;
}

const newContact: ContactDraft = { name: "", email: "", phone: "", receivesReports: false };

export function ContactFields({ form }: Props): ReactNode {
  const { value: contacts, onChange } = form.field("contacts");
  const isFull = contacts.length >= limits.contacts;
  return (
    <div className="space-y-2">
      {contacts.map((_, index) => {
        const receivesReports = form.field(`contacts.${index}.receivesReports`);
        return (
          <fieldset
            key={index}
            aria-label={`Contact ${index + 1}`}
            className="grid min-w-0 gap-x-3 gap-y-2 rounded-lg border bg-raised p-3 sm:grid-cols-3"
          >
            <TextField label="Name" {...form.field(`contacts.${index}.name`, "The name")} />
            <TextField
              label="Phone"
              type="tel"
              {...form.field(`contacts.${index}.phone`, "The number")}
            />
            <TextField
              label="E-mail"
              type="email"
              {...form.field(`contacts.${index}.email`, "This")}
            />
            <div className="col-span-full flex items-center justify-between">
              <TickField checked={receivesReports.value} onChange={receivesReports.onChange}>
                Receives reports
              </TickField>
              <Button onClick={() => onChange(contacts.toSpliced(index, 1))}>Remove</Button>
            </div>
          </fieldset>
        );
      })}
      <Button
        unavailable={isFull && `An account has at most ${limits.contacts} contacts.`}
        onClick={() => onChange([...contacts, newContact])}
      >
        Add a contact
      </Button>
    </div>
  );
}

export function NotesField({ form }: Props): ReactNode {
  const { value, fieldError, onChange } = form.field("notes", "This");
  const placeholder = "What must someone know before they isolate a device here?";
  return <TextAreaField label="Notes" {...{ value, fieldError, onChange, placeholder }} />;
}
