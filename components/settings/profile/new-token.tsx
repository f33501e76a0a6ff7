import { useState, type ReactNode } from "react";
import { FormDialog } from "@/components/settings/form-dialog";
import { SecretDialog } from "@/components/settings/secret-dialog";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { createOwnToken } from "@/lib/api/profile";
import { call } from "@/lib/client/call";
import { counted } from "@/lib/model/words";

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
  const [name, setName] = useState("");
  const [days, setDays] = useState("30");
  const [token, setToken] = useState<string>();

  async function create(): Promise<void> {
    setToken((await call(createOwnToken, { body: { name, days: Number(days) } })).token);
    onCreated();
  }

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
      title="New API token"
      deed="Create token"
      fields={["name"]}
      onSubmit={create}
      onClose={onClose}
    >
      {(faults) => (
        <>
          <TextField
            autoFocus
            label="Name"
            placeholder="What will use it"
            value={name}
            fault={faults.name}
            onChange={setName}
          />
          <SelectField label="Expires after" choices={lifetimes} value={days} onChange={setDays} />
        </>
      )}
    </FormDialog>
  );
}
