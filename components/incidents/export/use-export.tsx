import { ClipboardCopy, LoaderCircle, Printer } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { toast } from "sonner";
import type { IncidentReading } from "@/components/incidents/use-incident";
import { Dialog } from "@/components/ui/dialog";
import { MenuItem } from "@/components/ui/menu";
import { copyText } from "@/lib/client/clipboard";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { messageOf } from "@/lib/model/problem";
import { toMarkdown } from "./markdown";
import { PrintedReport } from "./printed-report";
import type { Report } from "./report";
import { useIsPrinting } from "./use-is-printing";
import { useReport } from "./use-report";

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
