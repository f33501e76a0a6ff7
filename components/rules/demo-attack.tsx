import { FlaskConical } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Failure } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { useSubmit } from "@/components/ui/use-submit";
import { startDemoAttack } from "@/lib/api/demo";
import { call } from "@/lib/client/call";
import { useCan, useMe } from "@/lib/client/me";

export function DemoAttack(): ReactNode {
  const { simulated } = useMe();
  const mayStart = useCan(startDemoAttack.permission);
  const [file, setFile] = useState<string | null>(null);
  const { submit, isBusy, failure } = useSubmit(async () => {
    setFile(null);
    setFile((await call(startDemoAttack, {})).file);
  });
  if (!simulated) return null;

  return (
    <section aria-label="Demo" className="space-y-2 rounded-md border px-3 py-2">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <p className="flex min-w-0 flex-1 basis-72 gap-2 text-muted">
          <FlaskConical className="mt-0.75" />
          <span role="status">
            {file === null
              ? "Demo: start new ransomware in Northmill, and watch the contain rule answer it."
              : `${file} was started, and takes 30 seconds to spread.`}{" "}
            Its incidents become one case under <TextLink href="/cases">Cases</TextLink>. The rule
            isolates the computer that is being encrypted, and asks an admin about the server under{" "}
            <TextLink href="/operations">Operations</TextLink>.
          </span>
        </p>
        <Button
          unavailable={mayStart ? isBusy && "It is starting" : "Sign in as an analyst or an admin"}
          onClick={() => void submit()}
        >
          {file === null ? "Start an attack" : "Start another"}
        </Button>
      </div>
      <Failure>{failure ?? undefined}</Failure>
    </section>
  );
}
