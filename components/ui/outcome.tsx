import { clsx } from "clsx";
import { CircleCheck, CircleSlash, CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { dottedCode, errorSourceLabels, type Verdict } from "@/lib/model/mfa/mfa";
import { tones } from "./badge";
import { ConsoleLink } from "./console-link";
import { Untrusted } from "./untrusted";
import { ServerMessage } from "./vendor-text";

const icons = {
  accent: CircleCheck,
  neutral: CircleSlash,
  warning: TriangleAlert,
  danger: CircleX,
};

interface Props {
  tone: keyof typeof icons;
  title: string;
  children?: ReactNode;
}

/** How something ended. */
export function Outcome({ tone, title, children }: Props): ReactNode {
  const Icon = icons[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx("flex gap-2.5 rounded-md px-3 py-2.5", tones[tone])}
    >
      <Icon className="mt-0.5 size-4" />
      <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
        <p className="text-lead font-semibold">{title}</p>
        <div className="space-y-1 text-ink empty:hidden">{children}</div>
      </div>
    </div>
  );
}

/** A verdict that did not authorize: what happened, whose problem it is, and its code. */
export function Refusal({
  title,
  verdict,
}: {
  title: string;
  verdict: Verdict & { cancelled?: boolean };
}): ReactNode {
  const { message, whose, code, cause, cancelled } = verdict;
  const details = [whose && errorSourceLabels[whose], code && `Code ${dottedCode(code)}`].filter(
    Boolean,
  );
  return (
    <Outcome tone={cancelled ? "neutral" : "danger"} title={cancelled ? "Cancelled" : title}>
      {message && (
        <p>
          <ServerMessage>{message}</ServerMessage>{" "}
          {(cause !== undefined || whose === "setup") && <ConsoleLink />}
        </p>
      )}
      {details.length > 0 && (
        <p className="text-small text-muted">
          <Untrusted>{details.join(" · ")}</Untrusted>
        </p>
      )}
    </Outcome>
  );
}
