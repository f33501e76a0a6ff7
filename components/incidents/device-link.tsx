import type { ReactNode } from "react";
import { DeviceState } from "@/components/ui/device-state";
import { Fact } from "@/components/ui/facts";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { useAccount, withAccount } from "@/lib/client/use-account";
import type { Entity } from "@/lib/model/incident";
import { contextNotes } from "@/lib/model/incident-context";
import { devicePath } from "@/lib/model/record-paths";

interface Props {
  account: string;
  device: NonNullable<Entity["device"]>;
}

/** The fact that leads from an incident's endpoint to its device. */
export function DeviceLink({ account, device }: Props): ReactNode {
  const { id, hostName, isolation, match } = device;
  return (
    <Fact label="Device">
      <span className="flex flex-wrap items-center gap-x-2">
        <TextLink href={withAccount(devicePath({ account, id }), useAccount())}>
          <Untrusted>{hostName}</Untrusted>
        </TextLink>
        <DeviceState of="isolation" value={isolation} />
        {match === "name" && <span className="w-full text-muted">{contextNotes.likelyDevice}</span>}
      </span>
    </Fact>
  );
}
