import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Fact, Facts } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { actionStatusLabels, type Action } from "@/lib/model/actions/action";
import { labelOf } from "@/lib/model/text/words";

const tones = new Map<string, Tone>([
  ["inProgress", "accent"],
  ["performed", "neutral"],
  ["failed", "danger"],
]);

export function ActionStatusBadge({ status }: { status: string }): ReactNode {
  return (
    <Badge tone={tones.get(status) ?? "warning"}>
      <Untrusted>{labelOf(actionStatusLabels, status)}</Untrusted>
    </Badge>
  );
}

function History({ history }: Pick<Action, "history">): ReactNode {
  return (
    <ol aria-label="History" className="min-w-0 space-y-1">
      {history.map(({ timestamp, status, error }, index) => (
        <li key={index}>
          <span className="flex flex-wrap items-center gap-x-2">
            <ActionStatusBadge status={status} />
            <span className="text-muted">
              <Time value={timestamp} as="exact" />
            </span>
          </span>
          {error && <LongText>{error}</LongText>}
        </li>
      ))}
    </ol>
  );
}

/** An action's status as the upstream reports it. */
export function ActionProgress({ action }: { action: Action }): ReactNode {
  const { responder, result, error, history } = action;
  return (
    <Facts>
      <Fact label="Responder">
        <Untrusted>{responder}</Untrusted>
      </Fact>
      {result && (
        <Fact label="Result">
          <LongText>{result}</LongText>
        </Fact>
      )}
      {error && (
        <Fact label="Error">
          <span className="text-danger">
            <LongText>{error}</LongText>
          </span>
        </Fact>
      )}
      {history.length > 0 && (
        <Fact label="History">
          <History history={history} />
        </Fact>
      )}
    </Facts>
  );
}
