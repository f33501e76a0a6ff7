import { clsx } from "clsx";
import { FileUp } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { Button } from "./button";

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
  /** "text, CSV or xlsx, up to 5 MB" */
  accepts: string;
  unavailable: string | false;
  onChoose: (files: File[]) => void;
}

export function FileChooser({ accepts, unavailable, onChoose }: Props): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const isOver = useFileDrop(onChoose);
  return (
    <div
      className={clsx(
        "flex flex-wrap items-center gap-x-3 gap-y-2 rounded-md border border-dashed px-3 py-2.5",
        isOver ? "border-accent bg-accent-soft" : "border-edge",
      )}
    >
      <Button unavailable={unavailable} onClick={() => picker.current?.click()}>
        <FileUp />
        Choose a file…
      </Button>
      <p className="text-muted">or drop one here: {accepts}.</p>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          onChoose([...(target.files ?? [])]);
          // Otherwise the same file could not be chosen again after it is fixed.
          target.value = "";
        }}
      />
    </div>
  );
}
