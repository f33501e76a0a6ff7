import { Fact } from "@/components/ui/facts";
import { Untrusted } from "@/components/ui/untrusted";
import { devicePath } from "@/lib/client/paths";
import type { OptionsOf } from "@/lib/model/operation";
import { scanScopeLabels } from "@/lib/model/scan";
import type { DeedView } from "./deed-summary";

export function scanDeedView({ name, scope, items }: OptionsOf<"scan">): DeedView {
  const facts = (
    <>
      <Fact label="Task">
        <Untrusted>{name}</Untrusted>
      </Fact>
      <Fact label="Scans">
        <Untrusted>{items.length > 0 ? items.join(", ") : scanScopeLabels[scope]}</Untrusted>
      </Fact>
    </>
  );
  return { effect: null, facts, isDangerous: false, targetPath: devicePath };
}
