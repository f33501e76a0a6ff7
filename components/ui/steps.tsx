import { clsx } from "clsx";
import { Circle, CircleCheck, CircleDot, CircleX, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

const looks = {
  ahead: { icon: Circle, word: "Not yet", style: "text-muted" },
  current: { icon: CircleDot, word: "To do", style: "text-accent" },
  waiting: { icon: LoaderCircle, word: "Waiting", style: "text-accent motion-safe:animate-spin" },
  done: { icon: CircleCheck, word: "Done", style: "text-ink" },
  failed: { icon: CircleX, word: "Failed", style: "text-danger" },
  stopped: { icon: Circle, word: "Not reached", style: "text-muted" },
};
export type StepState = keyof typeof looks;

export function Steps({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return <ol aria-label={label}>{children}</ol>;
}

interface Props {
  state: StepState;
  title: ReactNode;
  children?: ReactNode;
}

export function Step({ state, title, children }: Props): ReactNode {
  const { icon: Icon, word, style } = looks[state];
  const isQuiet = state === "ahead" || state === "stopped";
  return (
    <li className="group/step flex gap-2.5">
      <div className="flex flex-col items-center gap-0.5 pt-0.5">
        <Icon className={clsx("size-4", style)} />
        <span className="w-px flex-1 bg-line group-last/step:hidden" />
      </div>
      <div className="min-w-0 flex-1 space-y-2 pb-4 group-last/step:pb-0">
        <p aria-live="polite" className={clsx("font-medium", isQuiet && "text-muted")}>
          {title}
          <span className="sr-only">: </span>
          <span
            className={
              state === "done" || state === "ahead"
                ? "sr-only"
                : "ml-2 text-small font-normal text-muted"
            }
          >
            {word}
          </span>
        </p>
        {children}
      </div>
    </li>
  );
}
