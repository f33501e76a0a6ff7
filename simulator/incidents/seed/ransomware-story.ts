import { minute } from "@/simulator/world/time";
import { indicator, type Scene } from "./story";
import type { Threat } from "./threat";

/** All that could link one telling of the story to another. The hashes follow from the file's name. */
export interface Telling {
  invoice: string;
  remote: string;
  domains: { download: string; beacon: string };
  hosts: { exploited: string; encrypted: string; server: string; copies: [string, string] };
}

export const seededTelling: Telling = {
  invoice: "0412",
  remote: "203.0.113.57",
  domains: { download: "files.invoice-portal.example", beacon: "status.cdn-metrics.example" },
  hosts: {
    exploited: "FIN-WS-031",
    encrypted: "FIN-LT-014",
    server: "SRV-FILE-02",
    copies: ["FIN-LT-022", "FIN-WS-008"],
  },
};

export function ransomwareStory({ invoice, remote, domains, hosts }: Telling): Scene[] {
  const file = `inv_${invoice}.exe`;
  const encoded = Buffer.from(`inv_${invoice}`, "utf16le").toString("base64");
  const payload = `C:\\Users\\{login}\\AppData\\${file}`;

  const encryption: Threat = {
    summary: "Ransomware: mass file encryption",
    description: `${file} rewrote 1,840 documents on {host} and its mapped drives in a minute.`,
    rule: "Ransom/Cryptor.LK",
    type: "Malware",
    category: "malware",
    score: 10,
    response: "detected",
    path: payload,
    technique: "T1486",
  };

  const stoppedCopy: Threat = {
    ...encryption,
    summary: "Ransomware stopped at launch",
    description: `${file} was copied to {host} over an administrative share, and was stopped.`,
    score: 8,
    response: "blockProcess",
  };

  return [
    {
      host: hosts.encrypted,
      ageMs: 6 * minute,
      occurrences: 3,
      threat: encryption,
      comment: "Same file came by mail to three others in Finance. Checking the file server next.",
    },
    {
      host: hosts.encrypted,
      ageMs: 4 * minute,
      threat: {
        ...indicator,
        summary: "Shadow copies deleted",
        description: `${file} deleted every restore point on {host}.`,
        rule: "Impact/InhibitRecovery",
        score: 10,
        path: payload,
        commandLine: "vssadmin.exe delete shadows /all /quiet",
        technique: "T1490",
      },
    },
    {
      host: hosts.server,
      ageMs: 19 * minute,
      threat: {
        ...indicator,
        summary: "Credentials read from LSASS",
        description: `A session from ${hosts.encrypted} read the memory of lsass.exe on {host}.`,
        rule: "CredentialAccess/LsassMemory",
        score: 9,
        path: `C:\\Windows\\Temp\\${file}`,
        technique: "T1003.001",
      },
    },
    {
      host: hosts.exploited,
      ageMs: 41 * minute,
      threat: {
        summary: "Exploit blocked in winword.exe",
        description: `Invoice ${invoice}.docx made Word run code from its heap on {host}.`,
        rule: "Exploit/ShellcodeBehaviour",
        type: "Exploit",
        category: "exploit",
        score: 9,
        response: "blockProcess",
        path: "C:\\Program Files\\Microsoft Office\\root\\Office16\\WINWORD.EXE",
        commandLine: `WINWORD.EXE /n "C:\\Users\\{login}\\Downloads\\Invoice ${invoice}.docx"`,
        technique: "T1203",
      },
    },
    {
      host: hosts.exploited,
      ageMs: 40 * minute,
      comment: "Started by the same invoice. The download was refused by the firewall.",
      threat: {
        ...indicator,
        summary: "Obfuscated PowerShell",
        description: "Word started a hidden PowerShell with an encoded command on {host}.",
        rule: "Execution/EncodedPowerShell",
        score: 8,
        path: "C:\\Windows\\System32\\WindowsPowerShell\\v1.0\\powershell.exe",
        commandLine: `powershell.exe -nop -w hidden -enc ${encoded}`,
        url: `https://${domains.download}/${file}`,
        technique: "T1059.001",
      },
    },
    { host: hosts.copies[0], ageMs: 3 * minute, threat: stoppedCopy },
    { host: hosts.copies[1], ageMs: 2 * minute, threat: stoppedCopy },
    {
      host: hosts.encrypted,
      ageMs: 52 * minute,
      remote,
      occurrences: 48,
      threat: {
        ...indicator,
        summary: "Beacon to {remote}",
        description: "{host} has called {remote} every 60 seconds, with requests of one size.",
        rule: "CommandAndControl/Beacon",
        score: 8,
        url: `https://${domains.beacon}/v2/ping`,
        connection: { direction: "outbound", port: 443 },
        seenBy: "firewall",
        technique: "T1071.001",
      },
    },
  ];
}
