import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { deferred } from "@/components/ui/deferred";
import { KeyHint } from "@/components/ui/key-hint";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import type { Incident } from "@/lib/model/incident";

const ContainDialog = deferred(async () => (await import("./contain-dialog")).ContainDialog);

export function ContainButton({ incident }: { incident: Incident }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useHotkeys({ i: () => setOpen(true) });
  return (
    <>
      <Button aria-keyshortcuts="i" onClick={() => setOpen(true)}>
        Contain…
        <KeyHint>i</KeyHint>
      </Button>
      {isOpen && <ContainDialog incident={incident} onClose={() => setOpen(false)} />}
    </>
  );
}
