import { ClipboardList } from "lucide-react";
import { useId, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { FileChooser } from "@/components/ui/file-chooser";
import { DialogForm } from "@/components/ui/form-dialog";
import { useSubmit } from "@/components/ui/use-submit";
import type { RecordKey } from "@/lib/model/lists/list";
import { HostListResult } from "./host-list-result";
import { sizeLimit, useHostMatches, type HostMatcher } from "./use-host-matches";

interface HostListInputProps {
  text: string;
  matcher: HostMatcher;
  onChange: (text: string) => void;
}

function HostListInput({ text, matcher, onChange }: HostListInputProps): ReactNode {
  const id = useId();
  const [gotSeveral, setGotSeveral] = useState(false);
  function read([list, ...others]: Blob[]): void {
    setGotSeveral(others.length > 0);
    if (list && others.length === 0) matcher.read(list);
  }
  const busy = matcher.isBusy && "Reading the list.";
  const failure = gotSeveral ? "Drop one file at a time." : matcher.failure;

  const form = useSubmit(() => read([new Blob([text])]));

  return (
    <DialogForm
      // The dialog keeps the text and its matches, so they survive this step.
      form={{ ...form, isDirty: text.trim() !== "", failure: failure ?? null }}
      submitLabel="Find devices"
      disabledReason={busy || (text.trim() === "" && "Paste a list, or choose a file.")}
      besideButtons={
        <p role="status" className="mr-auto text-muted">
          {busy && "Reading the list…"}
        </p>
      }
    >
      <div className="space-y-2">
        <label htmlFor={id} className="block font-medium">
          Hosts
        </label>
        <textarea
          id={id}
          autoFocus
          data-autofocus
          rows={9}
          spellCheck={false}
          placeholder="Names, IP or MAC addresses or device ids, as they are in the ticket or the spreadsheet"
          className="block w-full field px-2.5 py-1.5 font-mono placeholder:font-sans"
          value={text}
          onChange={({ target }) => onChange(target.value)}
        />
        <FileChooser
          accepts={`text, CSV or xlsx, up to ${sizeLimit}`}
          unavailable={busy}
          onChoose={read}
        />
      </div>
    </DialogForm>
  );
}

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
