import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { FormDialog } from "@/components/settings/form-dialog";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/labelled-field";
import { changeOwnPassword } from "@/lib/api/profile";
import { call } from "@/lib/client/call";
import { limits } from "@/lib/model/limits";

function PasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");

  async function save(): Promise<void> {
    await call(changeOwnPassword, { body: { current, password } });
    toast("Your password is changed");
    onClose();
  }

  return (
    <FormDialog
      title="Change your password"
      deed="Change password"
      fields={["current", "password"]}
      onSubmit={save}
      onClose={onClose}
    >
      {(faults) => (
        <>
          <TextField
            autoFocus
            label="Current password"
            type="password"
            autoComplete="current-password"
            value={current}
            fault={faults.current}
            onChange={setCurrent}
          />
          <TextField
            label="New password"
            type="password"
            autoComplete="new-password"
            value={password}
            fault={faults.password}
            onChange={setPassword}
          />
          <p className="text-muted">
            At least {limits.shortestPassword} characters. You are signed out everywhere else; your
            API tokens stay.
          </p>
        </>
      )}
    </FormDialog>
  );
}

export function ChangePassword(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Change password</Button>
      {isOpen && <PasswordDialog onClose={() => setOpen(false)} />}
    </>
  );
}
