import { z } from "zod";
import { commandParameters, type Command } from "./actions/action";
import { ipAddress } from "./address";
import type { Dialect } from "./connections/dialect";
import type { Entity } from "./incidents/incident";
import { invalid, parseInput } from "./problem";
import { suggestion } from "./search/conditions";
import { typedText } from "./text/typed-text";

export interface CommandRule {
  on: Entity["type"];
  parameters: z.ZodObject;
  /** What it does, in a sentence. */
  effect: string;
  reversible: boolean;
  /** A dialect in which clients cannot request this command. */
  notIn?: Dialect;
}

const notAPort = "is not a port from 1 to 65535";
const port = z
  .union([z.number(), z.string().trim().regex(/^\d+$/, notAPort).transform(Number)], notAPort)
  .refine((value) => Number.isInteger(value) && value >= 1 && value <= 65_535, notAPort);

const md5 = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\da-f]{32}$/, "is not an MD5 hash of 32 hexadecimal digits");

/** The commands that a person can compose. An entity may recommend others. */
export const commandRules = {
  isolate: {
    on: "endpoint",
    parameters: z.strictObject({}),
    effect: "The device loses all network access, except to the security service, until released.",
    reversible: true,
  },
  unIsolate: {
    on: "endpoint",
    parameters: z.strictObject({}),
    effect: "The device gets its network access back.",
    reversible: true,
  },
  blockProcess: {
    on: "endpoint",
    parameters: z.strictObject({ md5 }),
    effect: "The program is stopped on the device, and whatever it had not saved is lost.",
    reversible: false,
  },
  deleteFile: {
    on: "endpoint",
    parameters: z.strictObject({ md5 }),
    effect: "The file is removed from the device, and Parapet cannot bring it back.",
    reversible: false,
  },
  blockAddress: {
    on: "appliance",
    parameters: z.strictObject({ address: ipAddress }),
    effect: "The account's appliances drop all traffic with this address, until it is unblocked.",
    reversible: true,
  },
  unblockAddress: {
    on: "appliance",
    parameters: z.strictObject({ address: ipAddress }),
    effect: "The account's appliances let traffic with this address through again.",
    reversible: true,
  },
  blockConnection: {
    on: "appliance",
    parameters: z.strictObject({
      srcAddr: ipAddress,
      srcPort: port,
      dstAddr: ipAddress,
      dstPort: port,
    }),
    effect: "The appliance drops this connection. There is no command that allows it again.",
    reversible: false,
    notIn: "watchguard",
  },
} satisfies Record<string, CommandRule>;

const rulesByName = new Map<string, CommandRule>(Object.entries(commandRules));
const otherNames = new Map([
  ["killProcess", "blockProcess"],
  ["quarantineFile", "deleteFile"],
]);

/** The name in `commandRules` of a command, whichever dialect it is spelled in. */
export function plainName(command: string): string {
  return otherNames.get(command) ?? command;
}

/** Undefined for a command that Parapet does not know, which must be taken as irreversible. */
export function ruleOf(command: string): CommandRule | undefined {
  return rulesByName.get(plainName(command));
}

/** The commands that a person cannot compose on a connection of this dialect. */
export function commandsLacking(dialect: Dialect | null): string[] {
  return [...rulesByName].flatMap(([name, { notIn }]) => (notIn === dialect ? name : []));
}

/** Checks a command that a person composed, and returns it with its parameters cleaned. */
export function checkedCommand({ command, parameters }: Command): Command & { rule: CommandRule } {
  const rule = ruleOf(command);
  if (!rule) {
    const hint = suggestion(command, Object.keys(commandRules));
    throw invalid("command", `there is no command "${command}". ${hint}`);
  }
  const checked = parseInput(
    z.object({ parameters: rule.parameters }),
    { parameters },
    "parameters",
  );
  return { command: plainName(command), parameters: checked.parameters, rule };
}

export const actionRequest = z.strictObject({
  command: z.string().min(1, "is empty").max(100, "is too long"),
  entityId: z.string().min(1, "is empty").max(256, "is too long").optional(),
  parameters: commandParameters
    .optional()
    .describe("If left out, those that the entity recommends"),
  comment: typedText.optional(),
});
export type ActionRequest = z.infer<typeof actionRequest>;
