import { clsx } from "clsx";
import { useEffect, useRef, type KeyboardEvent, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { KeyHint } from "@/components/ui/key-hint";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { useFocusReturn } from "@/components/ui/use-focus-return";
import { useHotkeys } from "@/components/ui/use-hotkeys";

interface Props {
  draft: { text: string; failure?: string; idempotencyKey?: string; isBusy: boolean };
  onEdit: (text: string) => void;
  onSend: () => void;
  /** If given, the box takes the focus, and then calls this. */
  focusRequest: (() => void) | undefined;
  /** Beside the button that sends it. */
  children?: ReactNode;
}

/** The box at the foot of an incident or a case. */
export function CommentForm({ draft, onEdit, onSend, focusRequest, children }: Props): ReactNode {
  const { text, failure, idempotencyKey, isBusy } = draft;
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
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) onSend();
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
          onChange={({ target }) => onEdit(target.value)}
          onKeyDown={onKeyDown}
          onFocus={focus.remember}
        />
        <span className="pointer-events-none absolute top-2.25 right-2.5">
          <KeyHint>c</KeyHint>
        </span>
      </div>
      <div
        className={clsx(
          "flex items-center justify-end gap-2",
          text === "" && "not-focus-within:hidden",
        )}
      >
        {children}
        <KeyHint>Ctrl Enter</KeyHint>
        <Button
          variant={text.trim() === "" ? "plain" : "active"}
          aria-keyshortcuts="Control+Enter"
          unavailable={isBusy ? "Sending…" : text.trim() === "" && "Write a comment first."}
          onClick={() => onSend()}
        >
          Add comment
        </Button>
      </div>
    </div>
  );
}
