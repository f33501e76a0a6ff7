import { ClipboardList } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { RecordKey } from "@/lib/model/lists/list";
import { HostListInput } from "./host-list-input";
import { HostListResult } from "./host-list-result";
import { useHostMatches } from "./use-host-matches";

interface Props {
  /** How many selected devices the list replaces. */
  replaces?: number;
  onSelect: (keys: RecordKey[]) => void;
}

function HostListDialog({
  replaces = 0,
  onSelect,
  onClose,
}: Props & { onClose: () => void }): ReactNode {
  const [text, setText] = useState("");
  const matcher = useHostMatches();
  const { reading } = matcher;
  return (
    <Dialog title="Select from a list of hosts" onClose={onClose}>
      {reading ? (
        <HostListResult
          // Choices made for one sheet or column mean nothing for another.
          key={[reading.sheet, reading.matches?.column].join()}
          replaces={replaces}
          reading={reading}
          matcher={matcher}
          onSelect={(keys) => {
            onClose();
            onSelect(keys);
          }}
        />
      ) : (
        <HostListInput text={text} matcher={matcher} onChange={setText} />
      )}
    </Dialog>
  );
}

export function HostListButton(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button title="Select from a list of hosts" onClick={() => setOpen(true)}>
        <ClipboardList />
        <span className="@max-4xl:sr-only">Paste a list…</span>
      </Button>
      {isOpen && <HostListDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
