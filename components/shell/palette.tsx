import { useState, type ReactNode } from "react";
import { deferred } from "@/components/ui/deferred";
import { Dialog } from "@/components/ui/dialog";
import { PaletteStandIn } from "./palette-field";

const PaletteSearch = deferred(
  async () => (await import("./palette-search")).PaletteSearch,
  PaletteStandIn,
);

/** Only its frame is in the page's first script. It holds the text, so that no key is lost. */
export function Palette({ opensOn, onClose }: { opensOn: string; onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState({ text: opensOn, isEntered: false });
  return (
    <Dialog bare title="Search" onClose={onClose}>
      <PaletteSearch
        {...typed}
        onType={(text) => setTyped({ text, isEntered: false })}
        onEarlyEnter={() => setTyped({ ...typed, isEntered: true })}
        onClose={onClose}
      />
    </Dialog>
  );
}
