import { Check } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState, type ReactNode } from "react";
import { CheckMark } from "./checkbox";
import { keepClaimedFocus } from "./claimed-focus";

interface MenuProps {
  /** One button. */
  trigger: ReactNode;
  align?: "start" | "end";
  disabled?: boolean;
  onOpenChange?: (open: boolean) => void;
  /** Rendered only while the menu is open. */
  children: ReactNode;
}

export function Menu({
  trigger,
  align = "start",
  disabled,
  onOpenChange,
  children,
}: MenuProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  function change(open: boolean): void {
    setOpen(open && !disabled);
    onOpenChange?.(open);
  }
  return (
    <DropdownMenu.Root modal={false} open={isOpen} onOpenChange={change}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          loop
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={keepClaimedFocus}
          className="floating max-h-[min(32rem,var(--radix-popper-available-height))] max-w-[min(24rem,100vw-1rem)] min-w-52 overflow-y-auto p-1 outline-none"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  onSelect: () => void;
  staysOpen?: boolean;
  children: ReactNode;
}

export function MenuItem({ onSelect, staysOpen, children }: ItemProps): ReactNode {
  return (
    <DropdownMenu.Item
      className="option"
      onSelect={(event) => {
        if (staysOpen) event.preventDefault();
        onSelect();
      }}
    >
      {children}
    </DropdownMenu.Item>
  );
}

interface CheckboxProps {
  checked: boolean;
  onToggle: () => void;
  children: ReactNode;
}

export function MenuCheckbox({ checked, onToggle, children }: CheckboxProps): ReactNode {
  return (
    <DropdownMenu.CheckboxItem
      className="option"
      checked={checked}
      onCheckedChange={onToggle}
      onSelect={(event) => event.preventDefault()}
    >
      <CheckMark checked={checked} />
      {children}
    </DropdownMenu.CheckboxItem>
  );
}

interface ChoicesProps<Value> {
  choices: readonly { value: Value; label: ReactNode }[];
  chosen: string;
  onChoose: (value: Value) => void;
}

export function MenuChoices<Value extends string>({
  choices,
  chosen,
  onChoose,
}: ChoicesProps<Value>): ReactNode {
  return (
    <DropdownMenu.RadioGroup value={chosen}>
      {choices.map(({ value, label }) => (
        <DropdownMenu.RadioItem
          key={value}
          value={value}
          className="option"
          onSelect={() => {
            if (value !== chosen) onChoose(value);
          }}
        >
          <span className="flex-1 truncate">{label}</span>
          {value === chosen && <Check />}
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Label className="px-2 py-1.5 text-small text-muted">
      {children}
    </DropdownMenu.Label>
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="-mx-1 my-1 border-t" />;
}
