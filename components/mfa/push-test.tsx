import type { ReactNode } from "react";
import { PushSteps, PushWait } from "@/components/ui/push-progress";
import { TestResult, TestSteps, type StartedProps } from "./test-steps";
import { useOwnPush } from "./use-own-push";

export function PushTest({ user, started, onAgain }: StartedProps): ReactNode {
  const { followed, cancel } = useOwnPush(user.account, started);
  return (
    <>
      <TestSteps isPasswordAccepted={user.policy.methods.includes("password")}>
        <PushSteps push={followed.push} />
      </TestSteps>
      <PushWait followed={followed} cancel={cancel} />
      <TestResult verdict={followed.push} onAgain={onAgain} />
    </>
  );
}
