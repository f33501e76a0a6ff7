import { Download, LoaderCircle } from "lucide-react";
import { useState, type MouseEvent, type ReactNode } from "react";
import { toast } from "sonner";
import { download } from "@/lib/client/download";
import { messageOf } from "@/lib/model/problem";
import { buttonStyle } from "./button";
import { Untrusted } from "./untrusted";

interface Props {
  href: string;
  labelClassName?: string;
}

/** Still a link, so that its address can be copied into a script. */
export function CsvLink({ href, labelClassName }: Props): ReactNode {
  const [isBusy, setBusy] = useState(false);

  async function onClick(event: MouseEvent): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    try {
      await download(href);
    } catch (error) {
      const description = <Untrusted>{messageOf(error)}</Untrusted>;
      toast.error("The CSV could not be downloaded", { description, duration: 15_000 });
    }
    setBusy(false);
  }

  return (
    <a
      download
      href={href}
      title={isBusy ? "Downloading…" : "Download as CSV"}
      aria-busy={isBusy}
      className={buttonStyle()}
      onClick={(event) => void onClick(event)}
    >
      {isBusy ? <LoaderCircle className="motion-safe:animate-spin" /> : <Download />}
      <span className={labelClassName}>CSV</span>
    </a>
  );
}
