import {
  connectionFields,
  directions,
  fileFields,
  inProfile,
  ruleFields,
} from "@/simulator/endpoint/events/details";
import { actions, eventTypes, type EventType } from "@/simulator/endpoint/events/log";
import type { Device } from "@/simulator/endpoint/records";
import type { Fields } from "@/simulator/incidents/records";
import type { Random } from "@/simulator/world/random";

type Vary = (random: Random, device: Device) => Fields;

const indicators = [
  ruleFields("Scheduled task made by a script", 3, "TA0003", "T1053.005"),
  ruleFields("Domain administrators listed", 4, "TA0007", "T1069.002"),
  ruleFields("File downloaded with certutil.exe", 2, "TA0011", "T1105"),
  ruleFields("Run key points to a temporary folder", 3, "TA0003", "T1547.001"),
  ruleFields("Security log cleared", 2, "TA0005", "T1070.001"),
  ruleFields("Browser's saved passwords read", 1, "TA0006", "T1555.003"),
];

const attacks = ["SMB remote code execution", "Denial of service", "Name service poisoning"];
const places = ["Downloads", "Desktop", "AppData\\Local\\Temp"];

function outsider(random: Random): string {
  return `203.0.113.${random.integer(60, 190)}`;
}

function somewhere(random: Random, device: Device, file: string): string {
  return inProfile(device, `${random.pick(places)}\\${file}`);
}

/** `names` gives the name of the detection in each file. */
function program(names: Record<string, string>, chanceOfRun: number): Vary {
  return (random, device) => {
    const [file, name] = random.pick(Object.entries(names));
    const { hash, ...rest } = fileFields(somewhere(random, device, file));
    const ran = random.chance(chanceOfRun);
    const { quarantined, blocked, deleted, killed, unlisted } = actions;
    const stopped = random.chance(0.06) ? unlisted : random.pick([quarantined, blocked, deleted]);
    return {
      ...rest,
      hash: String(hash).toUpperCase(),
      item_name: name,
      action: ran ? killed : stopped,
      was_run: ran,
      accessed_data: ran && random.chance(0.4),
      made_external_connections: ran && random.chance(0.5),
      dwell_time: ran ? random.fraction() * 7200 : 0,
    };
  };
}

function blockedFile(files: string[], more: (random: Random) => Fields): Vary {
  return (random, device) => {
    const file = random.pick(files);
    return { item_name: file, ...fileFields(somewhere(random, device, file)), ...more(random) };
  };
}

function foundIn(...files: string[]): Vary {
  return (random, device) => ({
    path: somewhere(random, device, random.pick(files)),
    detected_by: random.integer(1, 2),
  });
}

function visited(...addresses: string[]): Vary {
  return (random) => ({
    path: random.pick(addresses),
    number_of_occurrences: random.integer(1, 4),
  });
}

/** What sets one everyday event apart from the plain one of its type. */
export const variety: Record<EventType, Vary> = {
  [eventTypes.malware]: program(
    {
      "Remittance_advice.pdf.exe": "Trj/Stealer.FK",
      "Purchase order 7741.docm": "W97M/Downloader",
      "codec_pack.exe": "Trj/Agent.AB",
      "svchelper.exe": "Trj/CoinMiner",
    },
    0.15,
  ),
  [eventTypes.pup]: program(
    {
      "pdf-converter-setup.exe": "PUP/Bundler",
      "qsbar.dll": "PUP/QuickSearch",
      "driver-booster.exe": "PUP/Optimiser",
    },
    0.3,
  ),
  [eventTypes.blockedProgram]: blockedFile(
    ["report-tool.exe", "label-printer.exe", "vpn-helper.exe", "build-agent.exe"],
    (random) => ({ likelihood_of_being_malicious: random.integer(0, 3), protection_mode: 3 }),
  ),
  [eventTypes.exploit]: (random) => ({
    exploit_technique: `Exploit/${random.pick(["HeapSpray", "StackPivot", "RemoteThread"])}`,
    risk: random.chance(0.2),
  }),
  [eventTypes.policy]: blockedFile(["cleanup.vbs", "map-drives.ps1"], (random) => ({
    lock_plus_rule_id: random.pick([4, 4, 101, 102]),
  })),
  [eventTypes.virus]: foundIn("Photos.exe", "old-backup.zip"),
  [eventTypes.spyware]: foundIn("coupon_toolbar.exe", "screen-saver.scr"),
  [eventTypes.hackingTool]: foundIn("netscan.exe", "port_scanner.exe"),
  [eventTypes.phishing]: visited(
    "https://signin.mail-check.example/verify",
    "https://parcel.redelivery.example/pay",
  ),
  [eventTypes.suspicious]: foundIn("unpack.exe", "macro_runner.exe"),
  [eventTypes.dangerousAction]: foundIn("edit-hosts.bat", "disable-updates.cmd"),
  [eventTypes.trackingCookie]: visited("ads.metrics.example", "pixel.audience.example"),
  [eventTypes.malwareUrl]: visited(
    "http://cdn.free-codecs.example/get.php",
    "https://update.browser-fix.example/latest.js",
  ),
  [eventTypes.otherThreat]: foundIn("flip-screen.exe"),
  [eventTypes.intrusion]: (random) => ({ network_activity_type: random.pick([1, 2, 13, 14, 15]) }),
  [eventTypes.blockedConnection]: (random, device) => {
    const direction = random.pick(Object.values(directions));
    return connectionFields(device, direction, outsider(random), random.pick([23, 445, 5900]));
  },
  [eventTypes.blockedDevice]: (random) => ({ type: random.pick([1, 1, 1, 2, 4, 6]) }),
  [eventTypes.indicator]: (random) => {
    const rule = random.pick(indicators);
    return {
      ...rule,
      rule_mitre: random.chance(0.3) ? JSON.stringify(rule.rule_mitre) : rule.rule_mitre,
      action: random.integer(1, 2),
      status: random.integer(1, 2),
    };
  },
  [eventTypes.networkAttack]: (random) => ({
    network_attack: random.pick(attacks),
    remote_ip_address: outsider(random),
  }),
};
