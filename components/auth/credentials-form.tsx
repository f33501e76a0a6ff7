import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import { useId, type ComponentProps, type ReactNode } from "react";
import { z } from "zod";
import { buttonStyle } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { limits } from "@/lib/model/limits";
import { useHydrated } from "./use-hydrated";

const credentials = z.object({ email: z.string(), password: z.string() });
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
        className="h-9 field px-2.5"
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
  /** Ends by leaving the page. */
  onSubmit: (credentials: Credentials) => Promise<void>;
}

export function CredentialsForm({ deed, isNewPassword, onSubmit }: Props): ReactNode {
  const isHydrated = useHydrated();
  const { mutate, error, isPending } = useMutation({ mutationFn: onSubmit });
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
