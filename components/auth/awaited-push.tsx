import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { PushSteps, PushWait } from "@/components/ui/push-progress";
import { Steps } from "@/components/ui/steps";
import { Untrusted } from "@/components/ui/untrusted";
import { sendSecondStep } from "@/lib/client/session";
import { usePush } from "@/lib/client/use-push";
import type { Transaction } from "@/lib/model/mfa/mfa";

export function AwaitedPush({
  sent,
  onApproved,
}: {
  sent: Transaction;
  onApproved: () => void;
}): ReactNode {
  async function send(step: "poll" | "cancel"): Promise<Transaction> {
    const verdict = await sendSecondStep({ step });
    if (verdict.state === "authorized") onApproved();
    return verdict;
  }

  const followed = usePush(sent, () => send("poll"));
  const { state, message } = followed.push;
  return (
    <>
      <Steps label="Push">
        <PushSteps push={followed.push} />
      </Steps>
      <PushWait followed={followed} cancel={() => send("cancel")} />
      {state !== "pending" && state !== "authorized" && (
        <Notice tone="danger">
          <Untrusted>{message ?? "The push was not approved."}</Untrusted>
        </Notice>
      )}
    </>
  );
}
