import { useMutation } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import { useEffect, useEffectEvent, useId, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { FileChooser } from "@/components/ui/file-chooser";
import { Failure } from "@/components/ui/notice";
import { useMe } from "@/lib/client/me";
import { useSweepDraft } from "@/lib/client/sweep-draft";
import { problem } from "@/lib/model/problem";
import { readAdvisory, sizeLimit, type Found } from "@/components/watchlists/read-advisory";
import { sampleAdvisory } from "./sample-advisory";

async function readOne([advisory, ...others]: Blob[]): Promise<Found> {
  if (!advisory || others.length > 0) throw problem(400, "Drop one file at a time.");
  const found = await readAdvisory(advisory);
  const fileName = advisory instanceof File ? advisory.name.replace(/\.\w+$/, "") : null;
  return { ...found, title: found.title ?? fileName };
}

interface Props {
  /** The text was brought from elsewhere, and needs no second look. */
  readsAtOnce: boolean;
  onFound: (found: Found) => void;
}

export function PasteStep({ readsAtOnce, onFound }: Props): ReactNode {
  const id = useId();
  const { simulated } = useMe();
  const [text, setText] = useSweepDraft("text");
  const reading = useMutation({ mutationFn: readOne, gcTime: 0 });
  const sample = useMutation({ mutationFn: sampleAdvisory, onSuccess: setText });
  const isEmpty = text.trim() === "";
  const busy = reading.isPending && "Reading the advisory.";

  // Given here, `onSuccess` runs only for the latest attempt.
  const read = (files: Blob[]): void => reading.mutate(files, { onSuccess: onFound });
  function readText(): void {
    if (!isEmpty) read([new Blob([text])]);
  }
  const readBrought = useEffectEvent(readText);
  useEffect(() => {
    if (readsAtOnce) readBrought();
  }, [readsAtOnce]);

  return (
    <div className="max-w-4xl space-y-3">
      <div className="space-y-1">
        <label htmlFor={id} className="block font-medium">
          Advisory
        </label>
        <textarea
          id={id}
          autoFocus
          rows={14}
          spellCheck={false}
          placeholder="Paste it as it is. Hashes, addresses, networks, domains, URLs and CVEs are picked out, defanged or not. None of them is ever fetched."
          className="block w-full field px-2.5 py-1.5 font-mono placeholder:font-sans"
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) =>
            key === "Enter" && (ctrlKey || metaKey) && readText()
          }
        />
      </div>
      <FileChooser
        accepts={`text, CSV, xlsx, a STIX bundle or a MISP event, up to ${sizeLimit}`}
        unavailable={busy}
        onChoose={(files) => files.length > 0 && read(files)}
      />
      <Failure>{(reading.error ?? sample.error)?.message}</Failure>
      <div className="flex flex-wrap items-center gap-2">
        <Button
          variant="primary"
          unavailable={busy || (isEmpty && "Paste an advisory, or choose a file.")}
          onClick={readText}
        >
          Find indicators
        </Button>
        {simulated && (
          <Button unavailable={!isEmpty && "Clear the text first."} onClick={() => sample.mutate()}>
            <FlaskConical /> Use a sample advisory
          </Button>
        )}
        {busy && <Loading>Reading the advisory…</Loading>}
      </div>
    </div>
  );
}
