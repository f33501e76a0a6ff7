import { clsx } from "clsx";
import { Eye, EyeOff } from "lucide-react";
import { useState, type ComponentProps, type ReactNode } from "react";
import { Button } from "./button";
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

/** It is typed only once, so it can be shown to be checked. */
export function NewPasswordField({ className, ...props }: Props): ReactNode {
  const [isShown, setShown] = useState(false);
  return (
    <TextField
      type={isShown ? "text" : "password"}
      autoComplete="new-password"
      autoCapitalize="none"
      autoCorrect="off"
      // A browser's spelling service would be sent the password.
      spellCheck={false}
      className={clsx("pr-9", className)}
      action={
        <Button variant="icon" onClick={() => setShown(!isShown)}>
          {isShown ? <EyeOff /> : <Eye />}
          <span className="sr-only">{isShown ? "Hide password" : "Show password"}</span>
        </Button>
      }
      {...props}
    />
  );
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
