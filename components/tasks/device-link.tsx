import type { ReactNode } from "react";
import { CellText } from "@/components/ui/cell-text";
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
  if (!useCan("devices:read") || id === null) return name;
  return <TextLink href={devicePath({ account, id })}>{name}</TextLink>;
}
