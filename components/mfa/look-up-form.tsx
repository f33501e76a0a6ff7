import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import type { z } from "zod";
import { Form, SubmitButton } from "@/components/ui/form";
import { TextField } from "@/components/ui/labelled-field";
import { useForm } from "@/components/ui/use-form";
import { lookUpUser } from "@/lib/api/mfa/mfa";
import type { MfaPolicy } from "@/lib/model/mfa/policy";
import { DemoUsers } from "./demo-links";
import { useHelpdeskUrl } from "./helpdesk-url";
import { lookUp, lookUpQuery } from "./look-up";
import { NoSuchUser } from "./sign-in-status";

export function LookUpForm({ account }: { account: string }): ReactNode {
  const client = useQueryClient();
  const [url, setUrl] = useHelpdeskUrl();
  const [miss, setMiss] = useState<MfaPolicy | null>(null);
  const form = useForm({
    schema: lookUpUser.body,
    defaultValues: { login: url.user ?? "", originIpAddress: url.address ?? "" },
    toInput: ({ login, originIpAddress }) => ({
      login,
      originIpAddress: originIpAddress.trim() || undefined,
    }),
    onSubmit: find,
  });

  // Back and Forward change the user too.
  const follow = useEffectEvent(form.setValues);
  useEffect(() => {
    if (url.user) follow({ login: url.user, originIpAddress: url.address ?? "" });
  }, [url.user, url.address]);

  async function find(who: z.output<typeof lookUpUser.body>): Promise<void> {
    setMiss(null);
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
      <Form form={form} label="Look up a user">
        <div className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-2 sm:grid-cols-[minmax(0,1fr)_13rem_auto]">
          <div className="max-sm:col-span-2">
            <TextField
              label="User"
              placeholder="Name, DOMAIN\name or e-mail address"
              autoFocus={!url.user}
              autoCapitalize="none"
              spellCheck={false}
              {...form.field("login", "The user")}
            />
          </div>
          <TextField
            label="Their IPv4 address (optional)"
            placeholder="For a location policy"
            spellCheck={false}
            {...form.field("originIpAddress", "The address")}
          />
          <SubmitButton form={form} className="mt-6 h-8">
            Look up
          </SubmitButton>
        </div>
      </Form>
      {!url.user && miss && <NoSuchUser policy={miss} />}
      <DemoUsers
        key={url.user}
        isOpen={!url.user}
        account={account}
        onChoose={(login) => {
          form.setValues({ login });
          void form.submit();
        }}
      />
    </>
  );
}
