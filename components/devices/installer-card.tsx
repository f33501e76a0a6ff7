import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { SelectField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { ServerMessage } from "@/components/ui/vendor-text";
import { getInstaller } from "@/lib/api/devices/deployment";
import { call } from "@/lib/client/call";
import {
  installerPlatform,
  type Configuration,
  type InstallerPlatform,
} from "@/lib/model/devices/deployment";
import { deviceLabels } from "@/lib/model/devices/device";
import { reveal } from "@/lib/model/text/hidden-characters";
import { Card, type Reading } from "./deploy-card";

const platforms = installerPlatform.options.map((value) => ({
  value,
  label: deviceLabels.platform[value],
}));

interface Choice {
  platform: InstallerPlatform;
  configuration?: string;
  activeDirectory: boolean;
}

function Address({ url }: { url: string }): ReactNode {
  return (
    <div role="status" className="space-y-1.5">
      <p className="flex items-start gap-2 rounded-md bg-sunken px-2.5 py-2">
        <span className="flex-1 font-mono text-small/5 wrap-anywhere">
          <Untrusted>{url}</Untrusted>
        </span>
        <CopyButton label="installer link" text={url} />
      </p>
      <p className="text-muted">Any device that runs this installer joins the account.</p>
    </div>
  );
}

interface Props {
  account: string;
  configurations: Reading<Configuration>;
}

export function InstallerCard({ account, configurations }: Props): ReactNode {
  const [choice, setChoice] = useState<Choice>({ platform: "windows", activeDirectory: false });
  const offered = configurations.data?.items.filter(({ type }) => type === "deployment") ?? [];
  const usual = offered.find(({ isDefault }) => isDefault) ?? offered[0];
  const configuration = choice.configuration ?? usual?.id ?? "";
  const link = useMutation({
    mutationFn: () =>
      call(getInstaller, { params: { account }, query: { ...choice, configuration } }),
  });

  function choose(change: Partial<Choice>): void {
    setChoice({ ...choice, ...change });
    // A link is never shown beside choices that it was not made for.
    link.reset();
  }

  const lack = configurations.isPending
    ? "The configurations are still being read."
    : "It needs a deployment configuration, and none could be read.";
  return (
    <Card title="Installer">
      <div className="grid grid-cols-[7rem_minmax(0,1fr)] gap-3">
        <SelectField
          label="Platform"
          choices={platforms}
          value={choice.platform}
          onChange={(value) => choose({ platform: installerPlatform.parse(value) })}
        />
        <SelectField
          label="Configuration"
          choices={offered.map(({ id, name }) => ({ value: id, label: reveal(name) }))}
          value={configuration}
          onChange={(value) => choose({ configuration: value })}
        />
      </div>
      <div className="flex flex-wrap items-center justify-between gap-2 pt-1">
        <TickField
          checked={choice.activeDirectory}
          onChange={(activeDirectory) => choose({ activeDirectory })}
        >
          Integrate with Active Directory
        </TickField>
        <Button
          unavailable={(configuration === "" && lack) || (link.isPending && "Asking the vendor…")}
          onClick={() => link.mutate()}
        >
          Get the link
        </Button>
      </div>
      {link.error && (
        <Notice tone="danger">
          <ServerMessage>{link.error.message}</ServerMessage>
        </Notice>
      )}
      {link.data && <Address url={link.data.url} />}
    </Card>
  );
}
