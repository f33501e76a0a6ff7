import type { ReactNode } from "react";
import { CellText } from "@/components/ui/cell-text";
import { Findable } from "@/components/ui/findable";
import { TextLink } from "@/components/ui/text-link";
import { useCan } from "@/lib/client/me";
import { devicePath } from "@/lib/client/paths";

interface Props {
  account: string;
  id: string | null;
  hostName: string | null;
}

export function DeviceLink({ account, id, hostName }: Props): ReactNode {
  const name = <CellText mono={!hostName}>{hostName ?? id}</CellText>;
  const hasPage = useCan("devices:read") && id !== null;
  return (
    <Findable label="host name" value={hostName}>
      {hasPage ? <TextLink href={devicePath({ account, id })}>{name}</TextLink> : name}
    </Findable>
  );
}
