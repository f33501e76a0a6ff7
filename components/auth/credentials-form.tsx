import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import { useId, type ComponentProps, type ReactNode } from "react";
import { z } from "zod";
import { buttonStyle } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { limits } from "@/lib/model/limits";
import { useHydrated } from "@/lib/client/use-hydrated";

const credentials = z.object({
  email: z.string(),
  password: z.string(),
  code: z.string().optional(),
});
export type Credentials = z.infer<typeof credentials>;

type FieldProps = ComponentProps<"input"> & { label: string; hint?: string };

function Field({ label, hint, ...input }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="grid gap-1">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <input
        required
        id={id}
        aria-describedby={hint && `${id}-hint`}
        className="h-9 field px-2.5 read-only:bg-sunken"
        {...input}
      />
      {hint && (
        <p id={`${id}-hint`} className="text-small text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

interface Props {
  deed: string;
  isNewPassword?: boolean;
  /** The address, if it is not for the person to choose. */
  email?: string;
  /** Also asks for the code that goes with an admin's link. */
  needsCode?: boolean;
  /** Ends by leaving the form. */
  onSubmit: (credentials: Credentials) => Promise<void>;
}

export function CredentialsForm({
  deed,
  isNewPassword,
  email,
  needsCode,
  onSubmit,
}: Props): ReactNode {
  const isHydrated = useHydrated();
  // The page may live on, and its cache must not keep the password.
  const { mutate, error, isPending } = useMutation({ mutationFn: onSubmit, gcTime: 0 });
  return (
    // A form's default method would put the password in the URL if the scripts failed to load.
    <form
      method="post"
      className="grid gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = Object.fromEntries(new FormData(event.currentTarget));
        if (!isPending) mutate(credentials.parse(fields));
      }}
    >
      <Field
        label="Email"
        name="email"
        defaultValue={email}
        readOnly={email !== undefined}
        inputMode="email"
        autoComplete="username"
        autoCapitalize="none"
        spellCheck={false}
      />
      <Field
        label="Password"
        name="password"
        type="password"
        autoComplete={isNewPassword ? "new-password" : "current-password"}
        hint={isNewPassword ? `At least ${limits.shortestPassword} characters.` : undefined}
      />
      {needsCode && (
        <Field
          label="Code"
          name="code"
          autoComplete="off"
          spellCheck={false}
          hint="From the admin who approved this link."
        />
      )}
      {error && <Notice tone="danger">{error.message}</Notice>}
      <button
        type="submit"
        disabled={!isHydrated}
        aria-disabled={isPending}
        className={clsx(buttonStyle("primary"), "mt-1 h-9")}
      >
        {deed}
      </button>
    </form>
  );
}
