import { useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { TextField } from "@/components/ui/labelled-field";
import { SubmissionForm, SubmitButton } from "@/components/ui/submission-form";
import { useSubmission } from "@/components/ui/use-submission";
import { lookUpUser } from "@/lib/api/mfa";
import type { MfaPolicy } from "@/lib/model/mfa-policy";
import { parseInput } from "@/lib/model/problem";
import { DemoUsers } from "./demo-links";
import { useHelpdeskUrl } from "./helpdesk-url";
import { lookUp, lookUpQuery } from "./look-up";
import { NoSuchUser } from "./standing";

export function LookUpForm({ account }: { account: string }): ReactNode {
  const client = useQueryClient();
  const [url, setUrl] = useHelpdeskUrl();
  const [login, setLogin] = useState(url.user ?? "");
  const [address, setAddress] = useState(url.address ?? "");
  const [miss, setMiss] = useState<MfaPolicy | null>(null);
  const submission = useSubmission({ login: "The user", originIpAddress: "The address" });

  // Back and Forward change the user too.
  const [followed, setFollowed] = useState(url);
  if (followed.user !== url.user || followed.address !== url.address) {
    setFollowed(url);
    if (url.user) {
      setLogin(url.user);
      setAddress(url.address ?? "");
    }
  }

  async function find(typed: string): Promise<void> {
    setMiss(null);
    const input = { login: typed, originIpAddress: address.trim() || undefined };
    const who = parseInput(lookUpUser.body, input, "login");
    const policy = await lookUp({ account, who });
    const user = policy.username;
    if (user === null) setMiss(policy);
    else
      client.setQueryData(lookUpQuery({ account, who: { ...who, login: user } }).queryKey, policy);
    const grant = user === url.user ? url.grant : null;
    await setUrl({ user, address: who.originIpAddress ?? null, grant });
  }

  return (
    <>
      <SubmissionForm label="Look up a user" submission={submission} onSubmit={() => find(login)}>
        <div className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-2 sm:grid-cols-[minmax(0,1fr)_13rem_auto]">
          <div className="max-sm:col-span-2">
            <TextField
              label="User"
              placeholder="Name, DOMAIN\name or e-mail address"
              autoFocus={!url.user}
              autoCapitalize="none"
              spellCheck={false}
              value={login}
              fault={submission.faults.login}
              onChange={setLogin}
            />
          </div>
          <TextField
            label="Their IPv4 address (optional)"
            placeholder="For a location policy"
            spellCheck={false}
            value={address}
            fault={submission.faults.originIpAddress}
            onChange={setAddress}
          />
          <SubmitButton of={submission} className="mt-6 h-8">
            Look up
          </SubmitButton>
        </div>
      </SubmissionForm>
      {!url.user && miss && <NoSuchUser policy={miss} />}
      <DemoUsers
        key={url.user}
        isOpen={!url.user}
        account={account}
        onChoose={(name) => void submission.run(() => find(name))}
      />
    </>
  );
}
