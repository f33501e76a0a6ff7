import { Fact } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import type { OptionsOf } from "@/lib/model/operations/operation";
import { devicePath } from "@/lib/model/record-paths";
import { scanScopeLabels } from "@/lib/model/tasks/scan";
import { minutesInWords, scanExclusionLabels, scanExclusions } from "./scan-draft";
import type { SpecView } from "./spec-view";

export function scanSpecView(options: OptionsOf<"scan">): SpecView {
  const { name, description, scope, items, windowMinutes, notAfter } = options;
  const exclusions = scanExclusions.filter((list) => options[list].length > 0);
  const facts = (
    <>
      <Fact label="Task name">
        <Untrusted>{name}</Untrusted>
      </Fact>
      {description && (
        <Fact label="Description">
          <LongText>{description}</LongText>
        </Fact>
      )}
      <Fact label="Scans">
        <LongText>{items.join("\n") || scanScopeLabels[scope]}</LongText>
      </Fact>
      <Fact label="Hacking tools">{options.detectHackingTools ? "Looked for" : "Ignored"}</Fact>
      <Fact label="Suspicious files">
        {options.detectSuspiciousFiles ? "Looked for" : "Ignored"}
      </Fact>
      <Fact label="Compressed files">{options.scanCompressedFiles ? "Scanned" : "Skipped"}</Fact>
      {exclusions.length === 0 && <Fact label="Exclusions">None</Fact>}
      {exclusions.map((list) => (
        <Fact key={list} label={scanExclusionLabels[list]}>
          <LongText>{options[list].join("\n")}</LongText>
        </Fact>
      ))}
      <Fact label="If offline">
        <span>
          Waits up to {minutesInWords(windowMinutes)}
          {notAfter && (
            <>
              , and not past the next run, <Time value={notAfter} as="exact" />
            </>
          )}
        </span>
      </Fact>
    </>
  );
  return { effect: null, facts, isDangerous: false, targetPath: devicePath };
}
