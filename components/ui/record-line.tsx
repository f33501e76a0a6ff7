import Link from "next/link";
import type { ReactNode } from "react";
import { CellText } from "./cell-text";
import { Time } from "./time";

export interface Line {
  path: string;
  title: string;
  badge: ReactNode;
  time?: string | null;
  /** `time` is a day of the calendar. */
  isDay?: boolean;
}

/** One item of a short list of records, which leads to that record. `children` follow its title. */
export function RecordLine({
  path,
  title,
  badge,
  time,
  isDay,
  children,
}: Line & { children?: ReactNode }): ReactNode {
  return (
    <li>
      <Link
        href={path}
        prefetch={false}
        className="flex h-7 items-center gap-2 rounded-md px-2 hover:bg-hover"
      >
        <span className="flex-1 truncate">
          <CellText>{title}</CellText>
        </span>
        {children}
        <span className="flex max-w-1/2 shrink-0">{badge}</span>
        {time !== undefined && (
          <span className="w-11 shrink-0 text-right">
            <Time quiet value={time} as="age" isDay={isDay} />
          </span>
        )}
      </Link>
    </li>
  );
}
