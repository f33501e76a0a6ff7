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
import { statusLabels, type Incident } from "@/lib/model/incidents/incident";
import { dispositionChoices } from "./disposition-keys";
import { useCommentDraft, type DraftStatus } from "./use-comment-draft";
import { readOnlyReason } from "./use-incident-change";

const choices: (DraftStatus & { label: string })[] = [
  { label: "Keep the status" },
  { label: `Set to ${statusLabels.new}`, status: "new" },
  { label: `Set to ${statusLabels.viewed}`, status: "viewed" },
  ...dispositionChoices.map(({ value, label }) => ({
    label: `Close as ${label.toLowerCase()}`,
    status: "closed" as const,
    disposition: value,
  })),
];

interface CommentStatusProps extends DraftStatus {
  disabled: boolean;
  onChange: (choice: DraftStatus) => void;
}

/** The status to set together with a comment. */
function CommentStatus({ status, disposition, disabled, onChange }: CommentStatusProps): ReactNode {
  return (
    <select
      aria-label="Status to set with it"
      className="mr-auto h-7.5 min-w-0 field px-1.5"
      disabled={disabled}
      value={choices.find((one) => one.status === status && one.disposition === disposition)?.label}
      onChange={({ target }) => {
        const choice = choices[target.selectedIndex];
        onChange({ status: choice?.status, disposition: choice?.disposition });
      }}
    >
      {choices.map(({ label }) => (
        <option key={label}>{label}</option>
      ))}
    </select>
  );
}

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
