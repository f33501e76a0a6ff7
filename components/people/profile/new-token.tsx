import { useState, type ReactNode } from "react";
import { SecretDialog } from "@/components/settings/secret-dialog";
import { FormDialog } from "@/components/ui/form-dialog";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { useForm } from "@/components/ui/use-form";
import { createOwnToken } from "@/lib/api/people/profile";
import { call } from "@/lib/client/call";
import { counted } from "@/lib/model/text/words";

const lifetimes = [1, 7, 30, 90, 365].map((days) => ({
  value: String(days),
  label: counted(days, "day"),
}));

export function NewToken({
  onCreated,
  onClose,
}: {
  onCreated: () => void;
  onClose: () => void;
}): ReactNode {
  const [token, setToken] = useState<string>();

  const form = useForm({
    schema: createOwnToken.body,
    defaultValues: { name: "", days: "30" },
    toInput: ({ name, days }) => ({ name, days: Number(days) }),
    onSubmit: async (body) => {
      setToken((await call(createOwnToken, { body })).token);
      onCreated();
    },
  });

  if (token) {
    return (
      <SecretDialog title="Your new API token" label="Token" secret={token} onClose={onClose}>
        <p>
          Send it as <code>Authorization: Bearer TOKEN</code>. Whoever has it acts as you.
        </p>
      </SecretDialog>
    );
  }
  return (
    <FormDialog
      form={form}
      size="medium"
      title="New API token"
      submitLabel="Create token"
      onClose={onClose}
    >
      <TextField
        autoFocus
        label="Name"
        placeholder="What will use it"
        {...form.field("name", "The name")}
      />
      <SelectField label="Expires after" choices={lifetimes} {...form.field("days")} />
    </FormDialog>
  );
}
