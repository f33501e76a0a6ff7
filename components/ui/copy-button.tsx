import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { copyText } from "@/lib/client/clipboard";
import { messageOf } from "@/lib/model/problem";

/** For an icon beside a line of text, which it must not make taller or louder. */
export const inlineIconStyle =
  "-my-0.5 grid size-6 shrink-0 place-items-center rounded text-edge -outline-offset-2 hover:bg-hover hover:text-ink focus-visible:text-ink print:hidden";

export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  async function copy(): Promise<void> {
    try {
      await copyText(text);
      toast(`Copied: ${label}`, { id: "copy" });
    } catch (error) {
      toast.error(`${messageOf(error)} Select the text instead.`);
    }
  }
  return (
    <button
      type="button"
      aria-label={`Copy ${label}`}
      title="Copy"
      className={inlineIconStyle}
      onClick={() => void copy()}
    >
      <Copy />
    </button>
  );
}
