import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { TextField } from "./labelled-field";

type Props = ComponentProps<typeof TextField>;

/** Browsers ignore `off` on a password, and leave a one-time code alone. The rest is for add-ons. */
const unsaved = {
  autoComplete: "one-time-code",
  "data-1p-ignore": true,
  "data-bwignore": true,
  "data-lpignore": true,
  "data-form-type": "other",
};

/** For a password that is not that of whoever is signed in, and must not be saved as theirs. */
export function UnsavedPasswordField(props: Props): ReactNode {
  return <TextField type="password" {...unsaved} {...props} />;
}

/** Text, so that `012 345` keeps its zero. Parse its value with `sixDigits`. */
export function CodeField({ className, ...props }: Props): ReactNode {
  return (
    <TextField
      inputMode="numeric"
      spellCheck={false}
      className={clsx("block max-w-36 font-mono text-lead tracking-widest", className)}
      {...unsaved}
      {...props}
    />
  );
}
