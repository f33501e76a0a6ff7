import { clsx } from "clsx";
import type { ReactNode } from "react";
import { createPortal } from "react-dom";
import { Untrusted } from "@/components/ui/untrusted";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import type { Line, Span } from "./report";
import { useReport } from "./use-report";

function Piece({ span }: { span: Span }): ReactNode {
  if (typeof span === "string") return <Untrusted>{span}</Untrusted>;
  if ("link" in span) return <a href={span.link}>{span.text}</a>;
  return (
    <code className="text-small">
      <Untrusted>{span.code}</Untrusted>
    </code>
  );
}

interface LinesProps {
  lines: Line[];
  /** The lines are nested under another. */
  under?: boolean;
}

function Lines({ lines, under }: LinesProps): ReactNode {
  return lines.map(({ label, spans, more = [] }, index) => {
    const isHeading = !under && more.length > 0;
    return (
      <div key={index} className={clsx(isHeading && "not-first-of-type:mt-2")}>
        <p className={clsx("flex gap-3", more.length > 0 && "break-after-avoid")}>
          {(label !== undefined || under) && (
            <span className={clsx("w-46 shrink-0", under ? "pl-3 text-muted" : "font-medium")}>
              {label && <Untrusted>{label}</Untrusted>}
            </span>
          )}
          <span className={clsx("min-w-0 whitespace-pre-wrap", under && !label && "border-l pl-3")}>
            {spans.map((span, at) => (
              <Piece key={at} span={span} />
            ))}
          </span>
        </p>
        <Lines lines={more} under />
      </div>
    );
  });
}

/** On paper it takes the place of the whole page, which scrolls within itself and would be cut off. */
export function PrintedReport({
  incident,
  readFailure,
}: {
  incident: IncidentDetail;
  readFailure: string | null;
}): ReactNode {
  const { title, lines, sections } = useReport(incident, readFailure).report;
  return createPortal(
    <article data-printed className="hidden wrap-anywhere print:block">
      <h1 className="mb-3 text-title font-semibold">
        <Untrusted>{title}</Untrusted>
      </h1>
      <Lines lines={lines} />
      {sections.map((section) => (
        <section key={section.title} className="mt-4">
          <h2 className="mb-1.5 break-after-avoid border-b pb-1 text-lead font-semibold">
            {section.title}
          </h2>
          {section.paragraph && (
            <p className="whitespace-pre-wrap">
              <Untrusted>{section.paragraph}</Untrusted>
            </p>
          )}
          <Lines lines={section.lines} />
        </section>
      ))}
    </article>,
    document.body,
  );
}
