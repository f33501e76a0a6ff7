import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { FollowedPush } from "@/lib/client/use-push";
import type { Transaction } from "@/lib/model/mfa/mfa";
import { Button } from "./button";
import { Failure } from "./notice";
import { Step, type StepState } from "./steps";
import { TimeLeft } from "./time-left";
import { Untrusted } from "./untrusted";

function statesOf({ state, progress, cancelled }: Transaction): [StepState, StepState] {
  if (state === "authorized" || progress === "approved") return ["done", "done"];
  const open = state === "pending" ? "waiting" : cancelled ? "stopped" : "failed";
  // A phone can answer between two polls, and only one that was reached can refuse.
  if (progress === "reached" || state === "denied") return ["done", open];
  return [open, state === "pending" ? "ahead" : "stopped"];
}

/** How far a push has come, as items of `Steps`. */
export function PushSteps({ push }: { push: Transaction }): ReactNode {
  const [reached, approved] = statesOf(push);
  return (
    <>
      <Step state="done" title="Push sent" />
      <Step state={reached} title="Reached the phone" />
      <Step state={approved} title="Approved on the phone" />
    </>
  );
}

interface Props {
  followed: FollowedPush;
  cancel: () => Promise<Transaction>;
}

/** The time that is left, and the way out. It is gone once there is a verdict. */
export function PushWait({ followed, cancel }: Props): ReactNode {
  const { push, deadline, lastError, learn } = followed;
  const cancelling = useMutation({ mutationFn: cancel, onSuccess: (ended) => learn(ended) });
  if (push.state !== "pending") return null;
  return (
    <div className="space-y-2">
      <div className="flex items-center gap-3">
        <Button onClick={() => cancelling.isPending || cancelling.mutate()}>Cancel</Button>
        <TimeLeft until={deadline} />
      </div>
      <p role="status" className="wrap-anywhere text-muted empty:hidden">
        {lastError && (
          <>
            The last check got no answer, so Parapet is asking again.{" "}
            <Untrusted>{lastError}</Untrusted>
          </>
        )}
      </p>
      <Failure>{cancelling.error?.message}</Failure>
    </div>
  );
}
