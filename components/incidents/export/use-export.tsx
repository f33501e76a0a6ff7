import { clsx } from "clsx";
import { ClipboardCopy, LoaderCircle, Printer } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { createPortal, flushSync } from "react-dom";
import { toast } from "sonner";
import type { IncidentReading } from "@/components/incidents/use-incident";
import { Dialog } from "@/components/ui/dialog";
import { MenuItem } from "@/components/ui/menu";
import { Untrusted } from "@/components/ui/untrusted";
import { copyText } from "@/lib/client/clipboard";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { messageOf } from "@/lib/model/problem";
import { toMarkdown } from "@/lib/model/reports/markdown";
import type { Line, Report, Span } from "@/lib/model/reports/report";
import { useReport } from "./use-report";

/** True while the page is laid out for paper, whether a button or the browser's own menu asked. */
function useIsPrinting(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useEffect(() => {
    const paper = matchMedia("print");
    const ended = new AbortController();
    const { signal } = ended;
    // The browser lays the page out as soon as the event has been handled.
    const set = (value: boolean): void => flushSync(() => setPrinting(value));
    addEventListener("beforeprint", () => set(true), { signal });
    addEventListener("afterprint", () => set(paper.matches), { signal });
    paper.addEventListener("change", () => set(paper.matches), { signal });
    return () => ended.abort();
  }, []);
  return isPrinting;
}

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
function PrintedReport({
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

interface Props {
  incident: IncidentDetail;
  reading: IncidentReading;
}

/** Waits until all that goes into the report has been read, or has failed. */
function Gathering({
  incident,
  reading,
  onReady,
}: Props & { onReady: (report: Report) => void }): ReactNode {
  const { report, isSettled } = useReport(incident, reading.failure);
  const [isRead, setRead] = useState(false);
  // The upstream may have gone down since the incident was opened, and the report must say so.
  const read = useEffectEvent(() => void reading.refresh().then(() => setRead(true)));
  useEffect(() => read(), []);
  const isReading = !isRead || reading.isReading;
  const deliver = useEffectEvent(() => onReady(report));
  useEffect(() => {
    if (isSettled && !isReading) deliver();
  }, [isSettled, isReading]);
  return <LoaderCircle className="motion-safe:animate-spin" />;
}

interface Uncopied {
  reason: string;
  markdown: string;
}

function CopyByHand({ reason, markdown, onClose }: Uncopied & { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Incident report" onClose={onClose}>
      <p>{reason} Copy the report from here instead.</p>
      <textarea
        readOnly
        autoFocus
        aria-label="Markdown"
        rows={20}
        value={markdown}
        className="min-h-0 field p-3 font-mono text-small/5"
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
    </Dialog>
  );
}

interface Export {
  /** For a menu. */
  items: ReactNode;
  /** Null unless a report is being made. It must be rendered, because it builds the report. */
  progress: ReactNode;
  overlays: ReactNode;
}

export function useExport(incident: IncidentDetail, reading: IncidentReading): Export {
  const [wanted, setWanted] = useState<"copy" | "print" | null>(null);
  const [uncopied, setUncopied] = useState<Uncopied | null>(null);
  const isPrinting = useIsPrinting();

  async function copy(markdown: string): Promise<void> {
    try {
      await copyText(markdown);
      toast("Copied: incident report", { id: "copy" });
    } catch (error) {
      setUncopied({ reason: messageOf(error), markdown });
    }
  }

  function deliver(report: Report): void {
    setWanted(null);
    if (wanted === "copy") void copy(toMarkdown(report));
    // Printing blocks, and renders the report: neither may happen in the middle of an effect.
    else setTimeout(() => print());
  }

  return {
    items: (
      <>
        <MenuItem onSelect={() => setWanted("copy")}>
          <ClipboardCopy className="text-muted" />
          Copy as Markdown
        </MenuItem>
        <MenuItem onSelect={() => setWanted("print")}>
          <Printer className="text-muted" />
          Print
        </MenuItem>
      </>
    ),
    progress: wanted && <Gathering incident={incident} reading={reading} onReady={deliver} />,
    overlays: (
      <>
        {isPrinting && <PrintedReport incident={incident} readFailure={reading.failure} />}
        {uncopied && <CopyByHand {...uncopied} onClose={() => setUncopied(null)} />}
      </>
    ),
  };
}
