import { Fact } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import type { OptionsOf } from "@/lib/model/operations/operation";
import { incidentPath } from "@/lib/model/record-paths";
import { CommandEffect } from "./command-effect";
import { deviceEffects } from "./device-spec-view";
import type { SpecView } from "./spec-view";

export function containmentSpecView(options: OptionsOf<"contain">): SpecView {
  const { incidentAccount: account, incidentId: id, incidentSummary, hashes, steps } = options;
  const commands = new Set(
    steps.flatMap((step) => (step.kind === "action" ? step.options.command : [])),
  );
  const effect = (
    <>
      {steps.some(({ kind }) => kind === "isolate") && <p>{deviceEffects.isolate}</p>}
      {[...commands].map((command) => (
        <CommandEffect key={command} command={command} />
      ))}
    </>
  );
  const facts = (
    <>
      <Fact label="Incident">
        <TextLink href={incidentPath({ account, id })}>
          <Untrusted>{incidentSummary}</Untrusted>
        </TextLink>
      </Fact>
      {hashes.length > 0 && (
        <Fact label="Widened by hash">
          <span className="min-w-0 font-mono text-small/5">
            <LongText>{hashes.join("\n")}</LongText>
          </span>
        </Fact>
      )}
    </>
  );
  const isDangerous = steps.some(({ kind }) => kind !== "scan");
  return { effect, facts, isDangerous, targetPath: null };
}
