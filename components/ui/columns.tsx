import { clsx } from "clsx";
import type { ReactNode } from "react";
import { CrashBoundary } from "./crash-boundary";

interface Props {
  /** Beside the rest where there is room. Elsewhere it comes last, so that its arrival moves nothing. */
  aside: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Columns({ aside, className, children }: Props): ReactNode {
  return (
    <div className={clsx("@container grid", className)}>
      <div className="grid grid-cols-1 content-start @4xl:grid-cols-2 @4xl:content-stretch">
        <div>{children}</div>
        <div className="border-t @4xl:border-t-0 @4xl:border-l">
          <CrashBoundary noun="part">{aside}</CrashBoundary>
        </div>
      </div>
    </div>
  );
}
