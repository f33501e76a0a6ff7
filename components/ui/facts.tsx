import { useId, type ReactNode } from "react";
import { VendorText } from "./vendor-text";

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="space-y-2 border-t px-5 py-3.5 first:border-t-0">
      <h3 id={id} className="font-semibold">
        <VendorText>{title}</VendorText>
      </h3>
      {children}
    </section>
  );
}

export function Facts({ children }: { children: ReactNode }): ReactNode {
  return (
    <dl className="grid grid-cols-[6rem_minmax(0,1fr)] gap-x-3 gap-y-1 sm:grid-cols-[7rem_minmax(0,1fr)]">
      {children}
    </dl>
  );
}

export function Fact({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="line-clamp-3 wrap-anywhere text-muted">{label}</dt>
      <dd className="flex items-start gap-1 overflow-y-clip wrap-anywhere [overflow-clip-margin:4px]">
        {children}
      </dd>
    </>
  );
}
