import { minute } from "@/simulator/world/time";
import { indicator, type Scene } from "./story";
import type { Threat } from "./threat";

const payload = "C:\\Users\\{login}\\AppData\\inv_0412.exe";

const encryption: Threat = {
  summary: "Ransomware: mass file encryption",
  description: "inv_0412.exe rewrote 1,840 documents on {host} and its mapped drives in a minute.",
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
  description: "inv_0412.exe was copied to {host} over an administrative share, and was stopped.",
  score: 8,
  response: "blockProcess",
};

export const ransomwareStory: Scene[] = [
  {
    host: "FIN-LT-014",
    ageMs: 6 * minute,
    occurrences: 3,
    threat: encryption,
    comment: "Same file came by mail to three others in Finance. Checking the file server next.",
  },
  {
    host: "FIN-LT-014",
    ageMs: 4 * minute,
    threat: {
      ...indicator,
      summary: "Shadow copies deleted",
      description: "inv_0412.exe deleted every restore point on {host}.",
      rule: "Impact/InhibitRecovery",
      score: 10,
      path: payload,
      commandLine: "vssadmin.exe delete shadows /all /quiet",
      technique: "T1490",
    },
  },
  {
    host: "SRV-FILE-02",
    ageMs: 19 * minute,
    threat: {
      ...indicator,
      summary: "Credentials read from LSASS",
      description: "A session from FIN-LT-014 read the memory of lsass.exe on {host}.",
      rule: "CredentialAccess/LsassMemory",
      score: 9,
      path: "C:\\Windows\\Temp\\inv_0412.exe",
      technique: "T1003.001",
    },
  },
  {
    host: "FIN-WS-031",
    ageMs: 41 * minute,
    threat: {
      summary: "Exploit blocked in winword.exe",
      description: "Invoice 0412.docx made Word run code from its heap on {host}.",
      rule: "Exploit/ShellcodeBehaviour",
      type: "Exploit",
      category: "exploit",
      score: 9,
      response: "blockProcess",
      path: "C:\\Program Files\\Microsoft Office\\root\\Office16\\WINWORD.EXE",
      commandLine: 'WINWORD.EXE /n "C:\\Users\\{login}\\Downloads\\Invoice 0412.docx"',
      technique: "T1203",
    },
  },
  {
    host: "FIN-WS-031",
    ageMs: 40 * minute,
    comment: "Started by the same invoice. The download was refused by the firewall.",
    threat: {
      ...indicator,
      summary: "Obfuscated PowerShell",
      description: "Word started a hidden PowerShell with an encoded command on {host}.",
      rule: "Execution/EncodedPowerShell",
      score: 8,
      path: "C:\\Windows\\System32\\WindowsPowerShell\\v1.0\\powershell.exe",
      commandLine: "powershell.exe -nop -w hidden -enc aQBuAHYAXwAwADQAMQAyAA==",
      url: "https://files.invoice-portal.example/inv_0412.exe",
      technique: "T1059.001",
    },
  },
  { host: "FIN-LT-022", ageMs: 3 * minute, threat: stoppedCopy },
  { host: "FIN-WS-008", ageMs: 2 * minute, threat: stoppedCopy },
  {
    host: "FIN-LT-014",
    ageMs: 52 * minute,
    remote: "203.0.113.57",
    occurrences: 48,
    threat: {
      ...indicator,
      summary: "Beacon to {remote}",
      description: "{host} has called {remote} every 60 seconds, with requests of one size.",
      rule: "CommandAndControl/Beacon",
      score: 8,
      url: "https://status.cdn-metrics.example/v2/ping",
      connection: { direction: "outbound", port: 443 },
      seenBy: "firewall",
      technique: "T1071.001",
    },
  },
];
