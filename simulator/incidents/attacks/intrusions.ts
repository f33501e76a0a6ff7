// Attacks in which someone moves from step to step, mostly with Windows's own programs.
import type { Sighting } from "@/simulator/incidents/seed/compose";
import { indicator } from "@/simulator/incidents/seed/story";
import type { Threat } from "@/simulator/incidents/seed/threat";
import {
  byAddress,
  hiddenPowerShell,
  inbound,
  malware,
  outbound,
  system32,
  type Cast,
} from "./cast";

const discovery: Threat = {
  ...indicator,
  summary: "Domain groups listed",
  description: "{login} listed the domain's groups on {host}.",
  rule: "Discovery/DomainGroups",
  score: 3,
  path: `${system32}\\net.exe`,
  commandLine: "net.exe group /domain",
  technique: "T1069.002",
};

const credentialDump: Threat = {
  ...indicator,
  summary: "Credentials read from LSASS",
  description: "A process on {host} read the memory of lsass.exe.",
  rule: "CredentialAccess/LsassMemory",
  score: 9,
  path: `${system32}\\rundll32.exe`,
  technique: "T1003.001",
};

/** No malware: one person's account, on the terminal server and then on other servers. */
export function stolenAccount(cast: Cast, start: number): Sighting[] {
  const owner = cast.victim();
  const [network, node] = [cast.random.integer(0x1000, 0xffff), cast.random.integer(0x10, 0xff)];
  const short = `2001:db8:${network.toString(16)}::${node.toString(16)}`;
  const long = `2001:0db8:${network.toString(16)}:0:0:0:0:00${node.toString(16)}`.toUpperCase();
  const on = (server: string, minutes: number, threat: Threat): Sighting => ({
    host: cast.usedBy(cast.server(server), owner),
    at: cast.after(start, minutes, minutes * 1.5),
    remote: short,
    threat,
  });
  return [
    {
      host: byAddress(cast.server("SRV-TS-01")),
      at: start,
      remote: long,
      occurrences: cast.random.integer(40, 400),
      threat: {
        ...inbound,
        summary: "Repeated RDP connections",
        description: "{remote} opened many short RDP connections to {host}.",
        rule: "IPS/RDP Brute force",
        score: 6,
        connection: { direction: "inbound", port: 3389 },
      },
    },
    on("SRV-TS-01", 20, {
      ...indicator,
      summary: "Logon from an unusual place",
      description: "{login} logged on to {host} from {remote}, a network never seen before.",
      rule: "InitialAccess/UnusualLogon",
      score: 7,
      connection: { direction: "inbound", port: 3389 },
      technique: "T1078.002",
    }),
    on("SRV-TS-01", 40, discovery),
    on("SRV-TS-01", 70, hiddenPowerShell(6, "-Command [shortened]")),
    on("SRV-DC-02", 150, {
      ...indicator,
      summary: "Many service tickets requested",
      description: "{login} asked {host} for the tickets of every service account.",
      rule: "CredentialAccess/ServiceTickets",
      score: 8,
      technique: "T1558.003",
    }),
    on("SRV-FILE-02", 400, {
      ...indicator,
      summary: "Unusual volume of files read",
      description: `{login} read ${cast.random.integer(2_000, 9_000)} files on {host} in an hour.`,
      rule: "Collection/MassRead",
      score: 6,
      technique: "T1039",
    }),
    on("SRV-TS-01", 650, {
      ...indicator,
      summary: "Large upload to cloud storage",
      description: `{login} sent ${cast.random.integer(3, 40)} GB from {host} to a storage site.`,
      rule: "Exfiltration/CloudStorage",
      score: 8,
      path: "C:\\Users\\{login}\\Music\\rclone.exe",
      url: cast.url(cast.domain(), "put"),
      technique: "T1567.002",
    }),
  ];
}

/** The firewall sees the requests and the endpoint sees their effect. The address changes midway. */
export function webShell(cast: Cast, start: number): Sighting[] {
  const [web, database] = [cast.server("SRV-WEB-01"), cast.server("SRV-SQL-01")];
  const pool = { ...web, login: "DefaultAppPool", user: "IIS APPPOOL\\DefaultAppPool" };
  const [page, first, second] = [`${cast.word()}.aspx`, cast.address(), cast.address()];
  const request = (at: number, remote: string, threat: Threat): Sighting => ({
    host: byAddress(web),
    at,
    remote,
    threat,
  });
  const command: Threat = {
    ...inbound,
    summary: "Web shell traffic",
    description: "{remote} sent {host} requests that look like commands for a web shell.",
    rule: "IPS/WEB Shell access",
    score: 8,
    url: `https://portal.corp.example/uploads/${page}`,
  };
  return [
    request(start, first, {
      ...inbound,
      summary: "Web vulnerability scan",
      description: "{remote} asked {host} for hundreds of pages that do not exist.",
      rule: "IPS/SCAN Web scanner",
      score: 3,
    }),
    request(cast.after(start, 20, 50), first, {
      ...inbound,
      summary: "Script uploaded",
      description: "{remote} sent {host} a server script through an upload form.",
      rule: "IPS/WEB Unrestricted upload",
      score: 6,
      url: "https://portal.corp.example/upload",
    }),
    {
      host: pool,
      at: cast.after(start, 50, 55),
      hashes: cast.file()(),
      threat: {
        ...malware,
        summary: "Web shell written",
        description: "The web server on {host} wrote a script into its own site.",
        rule: "Bck/WebShell.ASP",
        score: 9,
        path: `C:\\inetpub\\wwwroot\\uploads\\${page}`,
        technique: "T1505.003",
      },
    },
    request(cast.after(start, 55, 70), first, command),
    ...cast.several(1, 4, () => request(cast.after(start, 300, 1_100), second, command)),
    {
      host: pool,
      at: cast.after(start, 70, 90),
      threat: {
        ...indicator,
        summary: "Web server started a shell",
        description: "w3wp.exe started cmd.exe on {host}.",
        rule: "Execution/WebServerChild",
        score: 8,
        path: `${system32}\\cmd.exe`,
        commandLine: "cmd.exe /c whoami",
        technique: "T1059.003",
      },
    },
    {
      host: { ...database, user: "NT SERVICE\\MSSQLSERVER" },
      at: cast.after(start, 400, 1_000),
      threat: {
        ...indicator,
        summary: "Database server started a shell",
        description: `A session from ${cast.mention(web)} made the database start cmd.exe on {host}.`,
        rule: "Execution/DatabaseChild",
        score: 8,
        path: `${system32}\\cmd.exe`,
        technique: "T1505.001",
      },
    },
  ];
}

/** One laptop, with days of silence between three visits that have no file or address in common. */
export function slowIntrusion(cast: Cast, start: number): Sighting[] {
  const host = cast.victim();
  const second = cast.after(start, 2 * 24 * 60, 4 * 24 * 60);
  const third = cast.after(second, 2 * 24 * 60, 4 * 24 * 60);
  const tunnel: Threat = {
    ...outbound,
    summary: "Tunnel blocked",
    description: "{host} kept a connection to {remote} open that is not web traffic.",
    rule: "CommandAndControl/Tunnel",
    score: 7,
  };
  return [
    { host: cast.usedBy(host), at: start, threat: hiddenPowerShell(7, "-Command [shortened]") },
    { host: cast.asSystem(host), at: second, threat: credentialDump },
    {
      host: byAddress(host),
      at: cast.after(second, 5, 60),
      threat: tunnel,
      remote: cast.address(),
    },
    { host: byAddress(host), at: third, threat: tunnel, remote: cast.address() },
  ];
}
