import type { ReactNode } from "react";
import { ConsoleLink } from "@/components/ui/console-link";
import { Outcome } from "@/components/ui/outcome";
import { TextLink } from "@/components/ui/text-link";
import { VendorText } from "@/components/ui/vendor-text";
import type { MfaPolicy } from "@/lib/model/mfa/policy";
import { inOneList } from "@/lib/model/text/words";
import { helpdeskPath, useHelpdeskUrl } from "./helpdesk-url";

interface Props {
  policy: MfaPolicy;
}

export function NoSuchUser({ policy }: Props): ReactNode {
  return (
    <Outcome tone="warning" title="No such user">
      {policy.reasons.map(({ kind, text, remedy }) => (
        <p key={kind}>
          {text} <VendorText>{remedy}</VendorText>
        </p>
      ))}
    </Outcome>
  );
}

const scopes = [
  { scope: "everywhere", title: "True everywhere", note: "This applies to their VPN too." },
  {
    scope: "resource",
    title: "True only of Parapet’s MFA resource",
    note: "Their VPN may have another policy.",
  },
] as const;

const methodWords = { otp: "a one-time code", qrcode: "a QR code", push: "a push" };

function Methods({ policy: { methods } }: Props): ReactNode {
  const second = methods.filter((method) => method !== "password");
  const list = inOneList(
    second.map((method) => methodWords[method]),
    "or",
  );
  const hasPassword = methods.includes("password");
  if (second.length === 0) return hasPassword ? "a password alone." : "none.";
  return hasPassword ? `a password, and then ${list}.` : `${list}, with no password.`;
}

/** Whether a user can sign in and, if not, each reason with its fix. */
export function SignInStatus({ policy }: Props): ReactNode {
  const [place] = useHelpdeskUrl();
  return (
    <>
      {policy.allowed ? (
        <Outcome tone="accent" title="This user can sign in">
          Nothing in their state or their policy stops them. If they still cannot,{" "}
          <TextLink href={helpdeskPath("test", place)}>test the login</TextLink>: a blocked token
          shows only there.
        </Outcome>
      ) : (
        <Outcome tone="danger" title="This user cannot sign in">
          <ConsoleLink />
        </Outcome>
      )}
      <div className="grid gap-x-6 gap-y-3 pt-1 sm:grid-cols-2">
        {scopes.map(({ scope, title, note }) => {
          const reasons = policy.reasons.filter((reason) => reason.scope === scope);
          return (
            <div key={scope} role="group" aria-label={title} className="space-y-2">
              <div>
                <h4 className="font-medium">{title}</h4>
                <p className="text-small text-muted">{note}</p>
              </div>
              {reasons.map(({ kind, blocks, text, remedy }) => (
                <div
                  key={kind}
                  className={`border-l-2 pl-2.5 ${blocks ? "border-danger-mark" : "border-warning-mark"}`}
                >
                  <p className="font-medium">{text}</p>
                  <p>
                    <VendorText>{remedy}</VendorText> {!blocks && policy.allowed && <ConsoleLink />}
                  </p>
                </div>
              ))}
              {scope === "everywhere" && reasons.length === 0 && (
                <p>
                  Not blocked, not in quarantine, within the licence count and not in forgot-token
                  mode.
                </p>
              )}
              {scope === "resource" && (
                <p>
                  <span className="text-muted">Methods:</span> <Methods policy={policy} />
                </p>
              )}
            </div>
          );
        })}
      </div>
    </>
  );
}
