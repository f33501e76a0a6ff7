import { day, hour } from "@/simulator/world/time";
import { indicator, type Scene } from "./story";
import type { Threat } from "./threat";

const remoteTool: Threat = {
  ...indicator,
  summary: "Unapproved remote access tool",
  description: "A remote control program on {host} starts with Windows and accepts connections.",
  rule: "PUP/RemoteAdmin",
  score: 4,
  path: "C:\\Program Files (x86)\\DeskReach\\deskreach.exe",
  technique: "T1219",
};

function attachment(name: string): Threat {
  return {
    summary: `Macro blocked in ${name}`,
    description: `${name} tried to start a script from a macro on {host}.`,
    rule: "X97M/Downloader.GEN",
    type: "Virus",
    category: "av",
    score: 5,
    response: "deleteFile",
    path: `C:\\Users\\{login}\\Downloads\\${name}`,
  };
}

/** Open incidents that are easy to lose: months old, or with text that is not ASCII. */
export const stragglers: Scene[] = [
  {
    host: "SRV-BAK-01",
    ageMs: 214 * day,
    threat: remoteTool,
    comment: "The backup supplier says that they need it. Waiting for that in writing.",
  },
  { host: "OPS-WS-112", ageMs: 163 * day, threat: remoteTool },
  { host: "SRV-SQL-01", ageMs: 127 * day, threat: remoteTool, comment: "Due to be rebuilt." },
  { host: "MKT-LT-022", ageMs: 96 * day, threat: remoteTool },
  {
    host: "FIN-WS-008",
    ageMs: 7 * hour,
    threat: attachment("Relevé de dépenses.xlsm"),
    comment: "Reçu par le bureau de Montréal. L'expéditeur a été prévenu.",
  },
  { host: "MKT-LT-022", ageMs: 29 * hour, threat: attachment("Überweisung März.xlsm") },
  { host: "FIN-LT-022", ageMs: 3 * day, threat: attachment("Nómina año fiscal.xlsm") },
];
