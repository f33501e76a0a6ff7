import { BY_RULE } from "@/lib/model/rules/rule-ref";

/** Parapet acting for an owner who is not there, with that owner's rights. */
export type Delegate =
  | { kind: "schedule"; id: string; name: string; owner: string }
  | { kind: "rule"; id: string };

/** Who does something. The clock carries out what is due, and needs nobody's rights. */
export type Actor = { kind: "person"; name: string } | Delegate | { kind: "clock" };

export const clockActor: Actor = { kind: "clock" };

/** `name` is an e-mail address, or the system user who ran a command. */
export function personActor(name: string): Actor {
  return { kind: "person", name };
}

export function actorLabel(actor: Actor): string {
  switch (actor.kind) {
    case "person":
      return actor.name;
    case "schedule":
      return `Schedule: ${actor.name}`;
    case "rule":
      return BY_RULE;
    case "clock":
      return "Parapet";
  }
}
