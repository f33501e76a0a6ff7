import { z } from "zod";
import type { Dialect } from "@/simulator/world/accounts";

export interface Command {
  entityType: "endpoint" | "appliance";
  parameters: z.ZodType;
}

interface Vocabulary {
  viewed: string;
  stopProcess: string;
  removeFile: string;
  commands: ReadonlyMap<string, Command>;
}

const address = z.union([z.ipv4(), z.ipv6()], "Expected an IPv4 or IPv6 address");
const port = z.int().min(0).max(65_535);
const md5 = z.hash("md5");
const pidOrMd5 = z
  .strictObject({ pid: z.int().positive().optional(), md5: md5.optional() })
  .refine((given) => Object.keys(given).length > 0, "Expected pid or md5");

const onEndpoint = (parameters: z.ZodType): Command => ({ entityType: "endpoint", parameters });
const onAppliance = (parameters: z.ZodType): Command => ({ entityType: "appliance", parameters });

const inBoth: [string, Command][] = [
  ["isolate", onEndpoint(z.strictObject({}))],
  ["unIsolate", onEndpoint(z.strictObject({}))],
  ["blockAddress", onAppliance(z.strictObject({ address }))],
  ["unblockAddress", onAppliance(z.strictObject({ address }))],
];

const connection = { srcAddr: address, srcPort: port, dstAddr: address, dstPort: port };

export const dialects: Record<Dialect, Vocabulary> = {
  generic: {
    viewed: "viewed",
    stopProcess: "blockProcess",
    removeFile: "deleteFile",
    commands: new Map([
      ...inBoth,
      ["blockProcess", onEndpoint(z.strictObject({ md5 }))],
      ["deleteFile", onEndpoint(z.strictObject({ md5 }))],
      ["blockConnection", onAppliance(z.strictObject(connection))],
    ]),
  },
  watchguard: {
    viewed: "read",
    stopProcess: "killProcess",
    removeFile: "quarantineFile",
    commands: new Map([
      ...inBoth,
      ["killProcess", onEndpoint(pidOrMd5)],
      ["quarantineFile", onEndpoint(z.strictObject({ md5 }))],
    ]),
  },
};
