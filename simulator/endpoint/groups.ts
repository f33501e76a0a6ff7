import { createHash } from "node:crypto";
import type { Fields } from "@/simulator/incidents/records";
import type { Device } from "./records";

interface Group {
  id: string;
  folders: Fields[];
}

const groups = new Map<string, Group>();

/** A deterministic UUID for a name. */
export function uuidOf(name: string): string {
  const hex = createHash("md5").update(name).digest("hex");
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-3$3-a$4-");
}

export function groupOf({ members }: Device): Group {
  const path = String(members.custom_group_folder_path);
  const known = groups.get(path);
  if (known) return known;
  const below = path.split("\\").slice(1);
  const root = { name: "Root", is_translatable: true, type: 1 };
  const group = { id: uuidOf(path), folders: [root, ...below.map((name) => ({ name, type: 2 }))] };
  groups.set(path, group);
  return group;
}
