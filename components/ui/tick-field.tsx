import type { ReactNode } from "react";
import { useHydrated } from "@/lib/client/use-hydrated";

interface Props {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

export function TickField({ checked, onChange, children }: Props): ReactNode {
  const isHydrated = useHydrated();
  return (
    <label className="flex w-fit cursor-pointer gap-2 py-0.5">
      <input
        type="checkbox"
        className="mt-0.75 size-3.5 shrink-0 accent-accent"
        checked={checked}
        disabled={!isHydrated}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span>{children}</span>
    </label>
  );
}
