import { clsx } from "clsx";
import { Tooltip } from "radix-ui";
import { useState, type ComponentProps, type ReactNode } from "react";
import { BareButton } from "./bare-button";
import { VendorText } from "./vendor-text";

const variants = {
  plain: "border bg-raised px-2.5 hover:bg-hover",
  primary: "bg-accent px-3 text-on-accent hover:opacity-90",
  danger: "bg-danger px-3 text-on-accent hover:opacity-90",
  active: "border border-accent/30 bg-accent-soft px-2.5 text-accent",
  icon: "w-7.5 text-muted hover:bg-hover hover:text-ink",
};
type Variant = keyof typeof variants;

/** Also for a link that should look like a button. */
export function buttonStyle(variant: Variant = "plain"): string {
  return clsx(
    "inline-flex h-7.5 shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap",
    "aria-disabled:cursor-not-allowed aria-disabled:opacity-50",
    variants[variant],
  );
}

interface Props extends Omit<ComponentProps<"button">, "disabled"> {
  variant?: Variant;
  /** Disables the button, and says why. It can still be focused, so that the reason can be read. */
  unavailable?: string | false;
}

export function Button({ variant, unavailable, className, onClick, ...props }: Props): ReactNode {
  const [isPointedAt, setPointedAt] = useState(false);
  return (
    <Tooltip.Root open={isPointedAt && Boolean(unavailable)} onOpenChange={setPointedAt}>
      <Tooltip.Trigger asChild>
        <BareButton
          {...props}
          aria-disabled={Boolean(unavailable) || undefined}
          className={clsx(buttonStyle(variant), className)}
          onClick={unavailable ? (event) => event.preventDefault() : onClick}
          onBlur={() => setPointedAt(false)}
          onPointerLeave={() => setPointedAt(false)}
        />
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content
          sideOffset={6}
          collisionPadding={8}
          className="z-50 max-w-64 rounded-md bg-ink px-2 py-1 text-small text-page"
        >
          <VendorText>{unavailable}</VendorText>
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

export function IconButton({ label, ...props }: Props & { label: string }): ReactNode {
  const title = props.unavailable ? undefined : label;
  return <Button variant="icon" aria-label={label} title={title} {...props} />;
}
