// A case for a managing director. As in its write-up, comments and reasons are left out, and so is
// who acted: a rule's name may mention another customer.
import type { CaseContents } from "@/lib/model/cases/case";
import type { CaseResponse } from "@/lib/model/cases/response";
import type { CaseStep } from "@/lib/model/cases/step";
import type { Disposition } from "@/lib/model/incidents/incident";
import {
  capitalised,
  counted,
  formatCount,
  inOneList,
  present,
  shortened,
} from "@/lib/model/text/words";
import { formatDate } from "@/lib/model/time/time-format";
import type { ReportFigures } from "./figures";

interface Facts {
  contents: CaseContents;
  response: CaseResponse;
  steps: CaseStep[];
  actions: ReportFigures["actions"];
  timeZone: string;
}

const MAX_HOSTS = 3;

const verdicts: Record<Disposition, string> = {
  truePositive: "a real threat",
  falsePositive: "a false alarm",
  benign: "harmless",
  duplicate: "a duplicate",
};

function whatHappened({ contents, timeZone }: Facts): string[] {
  const { incidents, devices, firstAt, lastAt, severity } = contents;
  const [first, last] = [firstAt, lastAt].map((time) => formatDate(Date.parse(time), timeZone));
  const when = first === last ? `On ${first}` : `From ${first} to ${last}`;
  const hosts = devices.slice(0, MAX_HOSTS).map(({ hostName }) => shortened(hostName, 60));
  if (devices.length > MAX_HOSTS) hosts.push(counted(devices.length - MAX_HOSTS, "more device"));
  const where = hosts.length > 0 ? ` on ${inOneList(hosts)}` : "";
  const what = counted(incidents.length, "incident was", "related incidents were");
  const worst = incidents.find(({ threatScore }) => threatScore === contents.threatScore);
  const lead = incidents.length === 1 ? "It was" : "The most serious was";
  const rating = severity === "unknown" ? "" : `, rated ${severity}`;
  return [
    `${when}, ${what} detected${where}.`,
    ...(worst ? [`${lead} “${shortened(worst.summary, 200)}”${rating}.`] : []),
  ];
}

function whatWasDone({ actions, steps }: Facts): string[] {
  const { devicesIsolated, addressesBlocked, devicesScanned } = actions;
  const isTicked = (id: string): boolean => steps.some((step) => step.id === id && step.done);
  const done = present(
    devicesIsolated > 0 &&
      `${counted(devicesIsolated, "device was", "devices were")} cut off from the network`,
    addressesBlocked > 0 &&
      `${counted(addressesBlocked, "outside address was", "outside addresses were")} blocked`,
    devicesScanned > 0 && `a scan was started on ${counted(devicesScanned, "device")}`,
    isTicked("isolateOthers") && "unmanaged hosts were cut off by other means",
    isTicked("passwords") && "the passwords of the users involved were reset",
  );
  return done.length > 0 ? [`${capitalised(inOneList(done))}.`] : [];
}

function whatIsLeft({ contents, response, steps, timeZone }: Facts): string[] {
  const { closedAt, disposition, incidents } = contents;
  const isolated = response.devices.filter(({ state }) => state === "isolated").length;
  const cutOff =
    isolated > 0 ? [`${counted(isolated, "device is", "devices are")} cut off now.`] : [];
  if (closedAt !== null) {
    const verdict = disposition ? ` as ${verdicts[disposition]}` : "";
    const open = incidents.filter(({ status }) => status !== "closed").length;
    return [
      `The case was closed on ${formatDate(Date.parse(closedAt), timeZone)}${verdict}.`,
      ...(open > 0
        ? [`${formatCount(open)} of its incidents ${open === 1 ? "is" : "are"} still open.`]
        : []),
      ...cutOff,
    ];
  }
  // Calling the customer is no news to the customer, and a release follows by itself.
  const left = steps
    .filter(({ id, done }) => !done && id !== "call" && id !== "release")
    .map(({ title }) => title.charAt(0).toLowerCase() + title.slice(1));
  const toDo = left.length > 0 ? [`Still to do: ${inOneList(left)}.`] : [];
  return ["The case is still open.", ...cutOff, ...toDo];
}

export function caseParagraph(facts: Facts): string {
  return [...whatHappened(facts), ...whatWasDone(facts), ...whatIsLeft(facts)].join(" ");
}
