import type { ReactNode } from "react";
import { useCan } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { devicePath } from "@/lib/model/record-paths";
import { Fact } from "./facts";
import { Findable } from "./findable";
import { TextLink } from "./text-link";
import { Untrusted } from "./untrusted";

interface Props {
  of: { account: string; deviceId: string | null; hostName: string | null };
}

/** The device that a record is about, and the way to its page. */
export function HostFact({ of: { account, deviceId: id, hostName } }: Props): ReactNode {
  const inForce = useAccount();
  const name = <Untrusted>{hostName ?? id}</Untrusted>;
  return (
    <Fact label="Device">
      <Findable label="host name" value={hostName}>
        {useCan("devices:read") && id !== null ? (
          <TextLink href={withAccount(devicePath({ account, id }), inForce)}>{name}</TextLink>
        ) : (
          name
        )}
      </Findable>
    </Fact>
  );
}
