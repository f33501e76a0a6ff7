import { clsx } from "clsx";
import { Check, Minus } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

type Checked = boolean | "mixed";

/** The box alone, for a control that says by itself whether it is checked. */
export function CheckMark({ checked }: { checked: Checked }): ReactNode {
  const Mark = checked === "mixed" ? Minus : Check;
  return (
    <span
      className={clsx(
        "grid size-3.5 shrink-0 place-content-center rounded border text-on-accent",
        checked ? "border-accent bg-accent" : "border-edge",
      )}
    >
      {checked && <Mark className="size-3" strokeWidth={3} />}
    </span>
  );
}

interface Props extends Omit<ComponentProps<"button">, "children" | "className"> {
  label: string;
  checked: Checked;
}

/** As large as a grid's cell. It is not an `input`, which would swallow the list's shortcuts. */
export function Checkbox({ label, checked, ...props }: Props): ReactNode {
  return (
    <button
      type="button"
      role="checkbox"
      aria-label={label}
      aria-checked={checked}
      className="grid size-8 place-items-center rounded-md -outline-offset-4"
      {...props}
    >
      <CheckMark checked={checked} />
    </button>
  );
}
