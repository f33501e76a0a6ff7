import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";

export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      toast(`Copied: ${label}`, { id: "copy" });
    } catch {
      toast.error("The browser does not let this page copy. Select the text instead.");
    }
  }
  return (
    <button
      type="button"
      aria-label={`Copy ${label}`}
      title="Copy"
      className="-my-0.5 grid size-6 shrink-0 place-items-center rounded text-muted hover:bg-hover hover:text-ink"
      onClick={() => void copy()}
    >
      <Copy />
    </button>
  );
}
