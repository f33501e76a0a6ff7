// A case's to-do list. A step that Parapet can see is done only on evidence.
import type { Contact } from "@/lib/model/accounts/profile";
import { counted, firstFew, formatCount } from "@/lib/model/text/words";
import type { AddressState, DeviceState } from "./response";
import type { CaseStep } from "./step";

export interface Tick {
  /** What the step was about when it was ticked. */
  subjects: string[];
  at: string;
  by: string;
}

export interface ToDoDevice {
  hostName: string;
  state: DeviceState;
  /** Of its last scan since its last incident. Null unless that is known to have run to its end. */
  detections: number | null;
}

export interface ToDoFacts {
  devices: ToDoDevice[];
  /** The hosts that are not in the inventory. */
  strangers: string[];
  addresses: { address: string; state: AddressState }[];
  users: string[];
  accountName: string;
  contact: Contact | undefined;
  ticks: ReadonlyMap<string, Tick>;
  /** The last read of these failed, so what is stored may no longer hold. */
  unread: { devices: boolean; blocks: boolean };
}

export const MAX_IN_NOTE = 4;

function named(names: readonly string[]): string {
  return firstFew(names, MAX_IN_NOTE);
}

function oneOrCount(names: readonly string[], one: string, many?: string): string {
  return names.length === 1 ? names.join() : counted(names.length, one, many);
}

function sentences(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join(". ");
}

type Heading = Pick<CaseStep, "id" | "title" | "subjects">;

function seen(heading: Heading, done: boolean, note: string): CaseStep {
  return { ...heading, note, done, manual: false, doneAt: null, doneBy: null };
}

/** A tick covers only what the step was about then, so a new subject opens it again. */
function ticked({ ticks }: ToDoFacts, heading: Heading, note: string): CaseStep {
  const tick = ticks.get(heading.id);
  const covered = new Set(tick?.subjects.map((one) => one.toLowerCase()));
  const added = heading.subjects.filter((one) => !covered.has(one.toLowerCase()));
  if (tick && added.length === 0)
    return { ...heading, note, done: true, manual: true, doneAt: tick.at, doneBy: tick.by };
  const left = tick ? `New since it was ticked: ${named(added)}` : note;
  return { ...seen(heading, false, left), manual: true };
}

/** "Left: A, B", of those in one of these states. */
function group<State>(
  label: string,
  items: readonly { name: string; state: State }[],
  ...states: State[]
): string | false {
  const names = items.filter(({ state }) => states.includes(state)).map(({ name }) => name);
  return names.length > 0 && `${label}: ${named(names)}`;
}

const UNREAD_DEVICES = "Not known now: the devices could not be read";

function deviceSteps({ devices, unread }: ToDoFacts): Record<string, CaseStep> {
  if (devices.length === 0) return {};
  const hosts = devices.map((device) => ({ ...device, name: device.hostName }));
  const subjects = hosts.map(({ name }) => name);
  const all = oneOrCount(subjects, "device");
  const ofAll = (count: number): string =>
    `${formatCount(count)} of ${counted(devices.length, "device")}`;
  const onDevices = (heading: Heading, done: boolean, note: string): CaseStep =>
    seen(heading, done && !unread.devices, unread.devices ? UNREAD_DEVICES : note);

  const notIsolated = sentences(
    group("Left", hosts, "none"),
    group("Awaiting approval", hosts, "awaitingApproval"),
    group("Isolating", hosts, "isolating"),
    group("State unknown", hosts, "unknown"),
  );
  const clean = hosts.filter(({ detections }) => detections === 0).length;
  const infected = hosts.filter(({ detections }) => detections).map(({ name }) => name);
  const released = hosts.filter(({ state }) => state === "released").length;
  const isBack = hosts.every(({ state }) => state === "released" || state === "none");
  return {
    isolate: onDevices(
      { id: "isolate", title: `Isolate ${all}`, subjects },
      notIsolated === "",
      notIsolated || (hosts.length > 1 ? named(subjects) : ""),
    ),
    scan: seen(
      { id: "scan", title: `Scan ${all}`, subjects },
      clean === hosts.length,
      sentences(
        `${ofAll(clean)} scanned clean`,
        infected.length > 0 && `Detections on ${named(infected)}`,
      ),
    ),
    release: onDevices(
      { id: "release", title: `Release ${all}`, subjects },
      released > 0 && isBack,
      `${ofAll(released)} released`,
    ),
  };
}

function blockStep({ addresses, unread }: ToDoFacts): CaseStep | false {
  const items = addresses.map(({ address, state }) => ({ name: address, state }));
  const subjects = items.map(({ name }) => name);
  const left = sentences(
    group("Left", items, "none"),
    group("Awaiting approval", items, "awaitingApproval"),
    group("Blocking", items, "blocking"),
    group("State unknown", items, "unknown"),
  );
  const title = `Block ${oneOrCount(subjects, "address", "addresses")}`;
  const repeatsTitle = items.length === 1 && items[0]?.state === "none";
  const note = unread.blocks
    ? "Not known now: the blocks could not be read"
    : repeatsTitle
      ? ""
      : left;
  return (
    items.length > 0 && seen({ id: "block", title, subjects }, !unread.blocks && left === "", note)
  );
}

export function toDoList(facts: ToDoFacts): CaseStep[] {
  const { strangers, users, accountName, contact } = facts;
  const { isolate, scan, release } = deviceSteps(facts);
  const isolateOthers = `Isolate ${oneOrCount(strangers, "host")} by other means`;
  const passwords = `Reset the ${users.length === 1 ? "password" : "passwords"} of ${oneOrCount(users, "user")}`;
  const steps = [
    isolate,
    strangers.length > 0 &&
      ticked(
        facts,
        { id: "isolateOthers", title: isolateOthers, subjects: strangers },
        `Not in the inventory: ${named(strangers)}`,
      ),
    blockStep(facts),
    users.length > 0 &&
      ticked(
        facts,
        { id: "passwords", title: passwords, subjects: users },
        users.length > 1 ? named(users) : "",
      ),
    ticked(
      facts,
      { id: "call", title: `Call ${accountName}`, subjects: [] },
      [contact?.name, contact?.phone ?? contact?.email].filter(Boolean).join(" · "),
    ),
    scan,
    release,
  ];
  return steps.flatMap((step) => step || []);
}
