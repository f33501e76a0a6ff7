import type { ReactNode } from "react";
import { Fact } from "@/components/ui/facts";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import type { DeviceSpec, OptionsOf } from "@/lib/model/operations/operation";
import { delayInWords } from "@/lib/model/operations/operation-titles";
import { devicePath } from "@/lib/model/record-paths";
import type { SpecView } from "./spec-view";

export const deviceEffects: Record<DeviceSpec["kind"], string> = {
  isolate: "Each device loses all network access, except to the security service, until released.",
  release: "Each device gets its network access back.",
  reboot: "Each device restarts, and unsaved work on it is lost. This cannot be undone.",
  assignConfiguration: "Each device takes its security settings from this configuration.",
};

function IsolationFacts({
  until,
  onExpiry,
  message,
  allowedPrograms = [],
  hideAlert,
}: OptionsOf<"isolate">): ReactNode {
  return (
    <>
      <Fact label="Until">
        {until === null ? (
          "Someone releases it"
        ) : (
          <span>
            <Time value={until} as="exact" />, then {onExpiry === "release" ? "release" : "remind"}
          </span>
        )}
      </Fact>
      {message && (
        <Fact label="Message">
          <Untrusted>{message}</Untrusted>
        </Fact>
      )}
      {allowedPrograms.length > 0 && (
        <Fact label="Still allowed">
          <Untrusted>{allowedPrograms.join(", ")}</Untrusted>
        </Fact>
      )}
      {hideAlert && <Fact label="Alert">Hidden from the user</Fact>}
    </>
  );
}

function factsOf({ kind, options }: DeviceSpec): ReactNode {
  switch (kind) {
    case "isolate":
      return <IsolationFacts {...options} />;
    case "release":
      return null;
    case "reboot":
      return <Fact label="Restarts">{delayInWords(options.delayMinutes)}</Fact>;
    case "assignConfiguration":
      return (
        <Fact label="Configuration">
          <Untrusted>{options.configurationName}</Untrusted>
        </Fact>
      );
  }
}

export function deviceSpecView(spec: DeviceSpec): SpecView {
  return {
    effect: <p>{deviceEffects[spec.kind]}</p>,
    facts: factsOf(spec),
    isDangerous: spec.kind === "isolate" || spec.kind === "reboot",
    targetPath: devicePath,
  };
}
