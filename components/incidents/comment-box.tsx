import { clsx } from "clsx";
import { Lock } from "lucide-react";
import { useEffect, useRef, type KeyboardEvent, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { KeyHint } from "@/components/ui/key-hint";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { useFocusReturn } from "@/components/ui/use-focus-return";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { useCan } from "@/lib/client/me";
import type { Incident } from "@/lib/model/incidents/incident";
import { CommentStatus } from "./comment-status";
import { useCommentDraft } from "./use-comment-draft";
import { readOnlyReason } from "./use-incident-change";

interface Props {
  incident: Incident;
  /** If given, the box takes the focus, and then calls this. */
  focusRequest: (() => void) | undefined;
}

function CommentForm({ incident, focusRequest }: Props): ReactNode {
  const { text, status, disposition, failure, idempotencyKey, edit, send, isBusy } =
    useCommentDraft(incident);
  const box = useRef<HTMLTextAreaElement>(null);
  const focus = useFocusReturn();

  useHotkeys({ c: () => box.current?.focus() });
  useEffect(() => {
    if (!focusRequest) return;
    box.current?.focus();
    focusRequest();
  }, [focusRequest]);

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void send();
    if (event.key === "Escape") focus.giveBack(event.currentTarget);
  }

  return (
    <div className="flex flex-col gap-2 border-t px-5 py-3">
      {failure !== undefined && !isBusy && (
        <Notice tone="danger">
          <Untrusted>{failure}</Untrusted> Your text is kept.
        </Notice>
      )}
      {failure === undefined && idempotencyKey !== undefined && !isBusy && (
        <Notice tone="warning">
          This comment may have been sent already. Sending it again will not post it twice.
        </Notice>
      )}
      <div className="relative">
        <textarea
          ref={box}
          aria-label="Comment"
          aria-keyshortcuts="c"
          placeholder="Add a comment"
          rows={1}
          readOnly={isBusy}
          className="block field-sizing-content max-h-[30dvh] min-h-9 w-full resize-none field py-1.75 pr-9 pl-2.5"
          value={text}
          onChange={({ target }) => edit({ text: target.value })}
          onKeyDown={onKeyDown}
          onFocus={focus.remember}
        />
        <span className="pointer-events-none absolute top-2.25 right-2.5">
          <KeyHint>c</KeyHint>
        </span>
      </div>
      <div className={clsx("flex items-center gap-2", text === "" && "not-focus-within:hidden")}>
        <CommentStatus
          status={status}
          disposition={disposition}
          disabled={isBusy}
          onChange={edit}
        />
        <KeyHint>Ctrl Enter</KeyHint>
        <Button
          variant={text.trim() === "" ? "plain" : "active"}
          aria-keyshortcuts="Control+Enter"
          unavailable={isBusy ? "Sending…" : text.trim() === "" && "Write a comment first."}
          onClick={() => void send()}
        >
          Add comment
        </Button>
      </div>
    </div>
  );
}

export function CommentBox(props: Props): ReactNode {
  if (useCan("incidents:triage")) return <CommentForm {...props} />;
  return (
    <p className="flex items-center gap-2 border-t px-5 py-3 text-muted">
      <Lock />
      {readOnlyReason}
    </p>
  );
}
