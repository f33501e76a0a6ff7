import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { takesOverTyping } from "@/components/ui/deferred";

export const paletteLabel = "Search everywhere";

export interface PaletteProps {
  text: string;
  onType: (text: string) => void;
  /** Enter was pressed on this text before there was anything to open. */
  isEntered: boolean;
  onEarlyEnter: () => void;
  onClose: () => void;
}

export const paletteInput = {
  ...takesOverTyping,
  autoCapitalize: "none",
  placeholder: "Host, user, address, hash, CVE, id or page",
  className: "h-11 min-w-0 flex-1 text-lead outline-none",
};

export function PaletteField({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex shrink-0 items-center gap-2.5 px-3.5">
      <Search className="text-muted" />
      {children}
    </div>
  );
}

/** Receives typing until the rest of the palette has loaded. */
export function PaletteStandIn({ text, onType, onEarlyEnter }: PaletteProps): ReactNode {
  return (
    <PaletteField>
      <input
        {...paletteInput}
        aria-label={paletteLabel}
        value={text}
        onChange={({ target }) => onType(target.value)}
        onKeyDown={({ key }) => key === "Enter" && onEarlyEnter()}
      />
    </PaletteField>
  );
}
