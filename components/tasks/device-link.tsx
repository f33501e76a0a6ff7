import type { ReactNode } from "react";
import { CellText } from "@/components/ui/cell-text";
import { ValueButtons } from "@/components/ui/findable";
import { TextLink } from "@/components/ui/text-link";
import { useCan } from "@/lib/client/me";
import { devicePath } from "@/lib/model/record-paths";

interface Props {
  account: string;
  id: string | null;
  hostName: string | null;
}

export function DeviceLink({ account, id, hostName }: Props): ReactNode {
  const name = <CellText mono={!hostName}>{hostName ?? id}</CellText>;
  const hasPage = useCan("devices:read") && id !== null;
  return (
    <span className="flex items-start gap-1">
      <span className="truncate">
        {hasPage ? <TextLink href={devicePath({ account, id })}>{name}</TextLink> : name}
      </span>
      {/* On a phone they would leave no room for the name. */}
      <span className="max-sm:hidden">
        <ValueButtons label="host name" value={hostName} />
      </span>
    </span>
  );
}
