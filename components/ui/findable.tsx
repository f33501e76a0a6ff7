import { clsx } from "clsx";
import { Search } from "lucide-react";
import { createContext, use, type ReactNode } from "react";
import { literal } from "@/lib/model/search/literal";
import { CopyButton, inlineIconStyle } from "./copy-button";
import { LongText } from "./long-text";

/** Past this, a value is a text to read, and nothing that another record would share. */
const LONGEST_SOUGHT = 300;

/** Opens the palette on a search. The shell provides it. */
export const SearchEverywhere = createContext<((search: string) => void) | null>(null);

interface ButtonsProps {
  /** What the value is, for the names of its buttons: "IP address". */
  label: string;
  value: string | null;
  /** For a value that no list can be searched by, such as a serial number. */
  copyOnly?: boolean;
}

/** The buttons alone, for a value that is a heading. */
export function ValueButtons({ label, value, copyOnly }: ButtonsProps): ReactNode {
  const search = use(SearchEverywhere);
  if (!value) return null;
  return (
    // In a table they would repeat down every column, so with a mouse only the hovered row has them.
    <span className="flex shrink-0 pointer-fine:[[role=row]:not(:hover,:focus-within)_&]:opacity-0">
      <CopyButton label={label} text={value} />
      {search && !copyOnly && value.length <= LONGEST_SOUGHT && (
        <button
          type="button"
          aria-label={`Find ${label} everywhere`}
          title="Find everywhere"
          className={inlineIconStyle}
          onClick={() => search(literal(value))}
        >
          <Search />
        </button>
      )}
    </span>
  );
}

interface Props extends ButtonsProps {
  mono?: boolean;
  /** How to show it, if not as plain text. */
  children?: ReactNode;
}

/** A hash, an address, a host or a user, with one click to copy it and one to search for it. */
export function Findable({ mono, children, ...buttons }: Props): ReactNode {
  return (
    <span className="flex min-w-0 items-start gap-1">
      <span className={clsx("min-w-0", mono && "font-mono text-small/5")}>
        {children ?? <LongText>{buttons.value ?? ""}</LongText>}
      </span>
      <ValueButtons {...buttons} />
    </span>
  );
}
