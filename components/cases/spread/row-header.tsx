import { clsx } from "clsx";
import { ChevronDown, ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Untrusted } from "@/components/ui/untrusted";
import { devicePath, searchPath } from "@/lib/model/record-paths";
import { reveal } from "@/lib/model/text/hidden-characters";
import type { Lane } from "./graph";
import { foldName, laneFacts, stateCounts, stateLook } from "./lane-words";
import type { Row } from "./rows";
import type { StopProps } from "./use-stops";

/** Null for a lane that has no page. */
export function lanePath({ kind, name, device }: Lane, account: string): string | null {
  if (kind === "address") return searchPath("/incidents", `address:${name}`, account);
  return device?.id ? devicePath({ account, id: device.id }) : null;
}

interface PartsProps {
  name: ReactNode;
  facts: string;
  isFirst?: boolean;
  /** Its other states take the whole of the second line. */
  isFold?: boolean;
  state: ReactNode;
}

/** The state is beside the two lines where there is room, and else a third line. */
function Parts({ name, facts, isFirst, isFold, state }: PartsProps): ReactNode {
  return (
    <>
      <div className="flex max-w-full items-baseline gap-2 leading-4.5 font-medium">
        {name}
        {isFirst && (
          <span className="hidden shrink-0 text-small font-normal text-accent group-data-wide:inline">
            seen first
          </span>
        )}
      </div>
      <div
        className={clsx(
          "flex max-w-full",
          !isFold && "order-last group-data-wide:order-none group-data-wide:row-span-2",
          "group-data-wide:justify-self-end",
        )}
      >
        {state}
      </div>
      <p
        className={clsx("max-w-full truncate text-small text-muted", isFold && "col-span-full")}
        title={reveal(facts)}
      >
        {isFirst && <span className="text-accent group-data-wide:hidden">Seen first · </span>}
        {facts && <Untrusted>{facts}</Untrusted>}
      </p>
    </>
  );
}

interface Props {
  row: Row;
  account: string;
  stop: StopProps;
  onToggle: () => void;
}

export function RowHeader({ row, account, stop, onToggle }: Props): ReactNode {
  if (row.type === "fold") {
    const [urgent, ...others] = stateCounts(row.lanes);
    return (
      <Parts
        name={
          <button
            {...stop}
            type="button"
            aria-expanded={row.isOpen}
            className="flex min-w-0 items-center gap-0.5 hover:underline"
            onClick={onToggle}
          >
            <span className="truncate">{foldName(row.lanes)}</span>
            {row.isOpen ? <ChevronDown /> : <ChevronRight />}
          </button>
        }
        isFold
        facts={others.map(({ text }) => text).join(" · ")}
        state={urgent && <Badge tone={urgent.tone}>{urgent.text}</Badge>}
      />
    );
  }

  const [lane] = row.lanes;
  const href = lanePath(lane, account);
  const look = stateLook(lane);
  const style = clsx("truncate", lane.kind === "address" && "font-mono text-small");
  const [title, name] = [reveal(lane.name), <Untrusted key="name">{lane.name}</Untrusted>];
  return (
    <Parts
      name={
        href ? (
          <Link
            {...stop}
            href={href}
            prefetch={false}
            title={title}
            className={clsx(style, "hover:underline")}
          >
            {name}
          </Link>
        ) : (
          <span title={title} className={style}>
            {name}
          </span>
        )
      }
      facts={laneFacts(lane)}
      isFirst={lane.isFirst}
      state={look && <Badge tone={look.tone}>{look.text}</Badge>}
    />
  );
}
