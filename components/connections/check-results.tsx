import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Untrusted } from "@/components/ui/untrusted";
import type { Diagnosis, FailureCause, CheckResult } from "@/lib/model/connections/connection";
import { counted } from "@/lib/model/text/words";
import { dialectLabels, pathLabels, serviceLabels } from "./connection-words";

const causeLabels: Record<FailureCause, string> = {
  unreachable: "Unreachable",
  proxyPage: "A proxy’s page",
  upstreamFault: "Vendor error",
  wrongAddress: "Wrong address",
  wrongPassword: "Wrong password",
  wrongKey: "Wrong key",
  wrongAccount: "Wrong account",
  notLicensed: "Not licensed",
  setup: "Not set up",
};

function lookOf({ result, cause }: CheckResult): [Tone, string] {
  if (result !== "failed") return ["neutral", result === "ok" ? "Works" : "Not tested"];
  return [cause === "notLicensed" ? "caution" : "danger", cause ? causeLabels[cause] : "Failed"];
}

export function CheckResults({ diagnosis }: { diagnosis: Diagnosis }): ReactNode {
  const { findings, dialect, endpointPath, managedAccounts } = diagnosis;
  const works = (check: CheckResult["check"]): boolean =>
    findings.some((one) => one.check === check && one.result === "ok");
  return (
    <div role="status" aria-label="Test result" className="rounded-lg border bg-sunken px-3.5">
      <ul className="divide-y">
        {findings.map((checkResult) => {
          const [tone, word] = lookOf(checkResult);
          return (
            <li
              key={checkResult.check}
              className="flex flex-wrap items-baseline gap-x-3 gap-y-1 py-2"
            >
              <span className="w-30 font-medium">{serviceLabels[checkResult.check]}</span>{" "}
              <span className="w-28">
                <Badge tone={tone}>{word}</Badge>
              </span>{" "}
              <span className="min-w-0 flex-1 basis-64 wrap-anywhere text-muted">
                <Untrusted>{checkResult.detail}</Untrusted>
              </span>
            </li>
          );
        })}
      </ul>
      <p className="border-t py-2 empty:hidden">
        {!works("token") && "Without a token, the services cannot be tested."}
        {(works("incidents") || works("endpoint") || works("mfa")) &&
          `Dialect: ${dialectLabels[dialect]}. `}
        {works("endpoint") && `Endpoint path: ${pathLabels[endpointPath]}. `}
        {managedAccounts !== null &&
          `This is a service provider that manages ${counted(managedAccounts, "account")} directly. Parapet reads them all.`}
      </p>
    </div>
  );
}
