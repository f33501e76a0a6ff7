import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { NewPasswordField } from "@/components/ui/secret-fields";
import { useForm } from "@/components/ui/use-form";
import { changeOwnPassword } from "@/lib/api/people/profile";
import { call } from "@/lib/client/call";
import { limits } from "@/lib/model/limits";

function PasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm({
    schema: changeOwnPassword.body,
    defaultValues: { current: "", password: "" },
    onSubmit: async (body) => {
      await call(changeOwnPassword, { body });
      toast("Your password is changed");
      onClose();
    },
  });
  return (
    <FormDialog
      form={form}
      size="medium"
      title="Change your password"
      submitLabel="Change password"
      onClose={onClose}
    >
      <TextField
        autoFocus
        label="Current password"
        type="password"
        autoComplete="current-password"
        {...form.field("current")}
      />
      <NewPasswordField label="New password" {...form.field("password", "The password")} />
      <p className="text-muted">
        At least {limits.shortestPassword} characters. You are signed out everywhere else; your API
        tokens stay.
      </p>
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
