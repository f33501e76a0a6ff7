import type { ComponentProps, ReactNode } from "react";
import { z } from "zod";
import { Form, SubmitButton } from "@/components/ui/form";
import { TextField } from "@/components/ui/labelled-field";
import { NewPasswordField } from "@/components/ui/secret-fields";
import { useForm } from "@/components/ui/use-form";
import { limits } from "@/lib/model/limits";
import { emailAddress, newPassword } from "@/lib/model/people/people";

const given = z.string().min(1, "is empty");
const credentials = z.object({ email: given, password: given, code: given.optional() });
const newCredentials = credentials.extend({ email: emailAddress, password: newPassword });
export type Credentials = z.infer<typeof credentials>;

interface Props {
  submitLabel: string;
  isNewPassword?: boolean;
  /** A fixed e-mail address, which the person cannot edit. */
  email?: string;
  /** Also asks for the code that goes with an admin's link. */
  needsCode?: boolean;
  /** Navigates away on success. */
  onSubmit: (credentials: Credentials) => Promise<void>;
}

export function CredentialsForm({
  submitLabel,
  isNewPassword,
  email,
  needsCode,
  onSubmit,
}: Props): ReactNode {
  const form = useForm<Credentials, Credentials>({
    schema: isNewPassword ? newCredentials : credentials,
    defaultValues: { email: email ?? "", password: "", ...(needsCode && { code: "" }) },
    onSubmit,
  });

  // Uncontrolled, since React would copy the password into the input's `value` attribute.
  function field(
    name: keyof Credentials,
    subject?: string,
  ): Omit<ComponentProps<typeof TextField>, "label"> {
    const { fieldError, onChange } = form.field(name, subject);
    return { name, fieldError, onChange, required: true, className: "h-9 read-only:bg-sunken" };
  }

  const submit = (
    <SubmitButton form={form} className="mt-1 h-9 w-full">
      {submitLabel}
    </SubmitButton>
  );
  return (
    <Form form={form} className="grid gap-3" footer={submit}>
      <TextField
        label="Email"
        defaultValue={email}
        readOnly={email !== undefined}
        inputMode="email"
        autoComplete="username"
        autoCapitalize="none"
        spellCheck={false}
        {...field("email")}
      />
      {isNewPassword ? (
        <NewPasswordField
          label="Password"
          hint={`At least ${limits.shortestPassword} characters.`}
          {...field("password", "The password")}
        />
      ) : (
        <TextField
          label="Password"
          type="password"
          autoComplete="current-password"
          {...field("password", "The password")}
        />
      )}
      {needsCode && (
        <TextField
          label="Code"
          spellCheck={false}
          hint="From the admin who approved this link."
          {...field("code", "The code")}
        />
      )}
    </Form>
  );
}
