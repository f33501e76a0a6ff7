import { clsx } from "clsx";
import { FileUp } from "lucide-react";
import { useEffect, useEffectEvent, useId, useRef, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { DialogForm } from "@/components/ui/form-dialog";
import { useSubmit } from "@/components/ui/use-submit";
import { sizeLimit, type HostMatcher } from "./use-host-matches";

/** Anywhere in the window, since a near miss would make the browser leave the page for the file. */
function useFileDrop(onDrop: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") onDrop([...event.dataTransfer.files]);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, (event) => handle(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return isOver;
}

interface Props {
  text: string;
  matcher: HostMatcher;
  onChange: (text: string) => void;
}

export function HostListInput({ text, matcher, onChange }: Props): ReactNode {
  const id = useId();
  const picker = useRef<HTMLInputElement>(null);
  const [gotSeveral, setGotSeveral] = useState(false);
  function read([list, ...others]: Blob[]): void {
    setGotSeveral(others.length > 0);
    if (list && others.length === 0) matcher.read(list);
  }
  const isOver = useFileDrop(read);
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
        <div
          className={clsx(
            "flex flex-wrap items-center gap-x-3 gap-y-2 rounded-md border border-dashed px-3 py-2.5",
            isOver ? "border-accent bg-accent-soft" : "border-edge",
          )}
        >
          <Button unavailable={busy} onClick={() => picker.current?.click()}>
            <FileUp />
            Choose a file…
          </Button>
          <p className="text-muted">or drop one here: text, CSV or xlsx, up to {sizeLimit}.</p>
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ target }) => {
              read([...(target.files ?? [])]);
              // Otherwise the same file could not be chosen again after it is fixed.
              target.value = "";
            }}
          />
        </div>
      </div>
    </DialogForm>
  );
}
