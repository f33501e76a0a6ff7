import { useState, type ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { RadioField } from "@/components/ui/radio-field";
import { methodLabels, type MfaMethod } from "@/lib/model/mfa/mfa";
import { testableMethods } from "@/lib/model/mfa/policy";
import { DemoHint } from "./demo-links";
import type { FoundUser } from "./look-up";
import { PushTest } from "./push-test";
import { QrTest } from "./qr-test";
import { SignInStatus } from "./sign-in-status";
import { TestStart } from "./test-start";
import type { Started } from "./test-steps";

function Attempts({ user, method }: { user: FoundUser; method: MfaMethod }): ReactNode {
  const [started, setStarted] = useState<Started | null>(null);
  if (!started) return <TestStart user={user} method={method} onStarted={setStarted} />;
  const Test = method === "push" ? PushTest : QrTest;
  return <Test user={user} started={started} onAgain={() => setStarted(null)} />;
}

export function LoginTest({ user }: { user: FoundUser }): ReactNode {
  const methods = testableMethods(user.policy);
  const [chosen, setChosen] = useState<MfaMethod>();
  const method = methods.find((one) => one === chosen) ?? methods[0];
  if (method === undefined) {
    return (
      <>
        <p>There is nothing to test, because this user has no sign-in method available.</p>
        <SignInStatus policy={user.policy} />
      </>
    );
  }
  const disabledReasons = user.policy.reasons
    .filter(({ blocks }) => blocks)
    .map(({ text }) => text);
  return (
    <div className="max-w-2xl space-y-4">
      <Notice tone="warning">
        {disabledReasons.length > 0 && (
          <p className="font-medium">Expect this to fail. {disabledReasons.join(" ")}</p>
        )}
        A test is a real attempt: wrong codes count toward blocking the user’s token, and wrong
        passwords toward blocking the user.
      </Notice>
      <RadioField
        label="Method"
        choices={methods.map((value) => ({ value, label: methodLabels[value] }))}
        value={method}
        onChange={setChosen}
      />
      <DemoHint page="phone" account={user.account} login={user.who.login}>
        for the password and the code, or to scan and to approve.
      </DemoHint>
      <Attempts key={method} user={user} method={method} />
    </div>
  );
}
