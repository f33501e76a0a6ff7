// Attacks that reach several devices with one file or one site.
import type { Sighting } from "@/simulator/incidents/seed/compose";
import { indicator } from "@/simulator/incidents/seed/story";
import type { Threat } from "@/simulator/incidents/seed/threat";
import type { Host } from "@/simulator/world/fleet";
import { byAddress, hiddenPowerShell, malware, outbound, system32, type Cast } from "./cast";

/** One file under a new name on each device. Most copies are stopped, and so are only medium. */
export function worm(cast: Cast, start: number): Sighting[] {
  const { random } = cast;
  const [first, hashes] = [cast.victim(), cast.file()];
  const rule = `W32/Worm.${random.hex(3).toUpperCase()}`;
  const copy = (host: Host, at: number, runs: boolean): Sighting => ({
    host: cast.asSystem(host),
    at,
    hashes: hashes(),
    threat: {
      ...malware,
      summary: runs ? "Network worm running" : "Network worm removed",
      description: "A program was written to {host} over an administrative share.",
      rule,
      score: runs ? 8 : 6,
      response: runs ? "detected" : "deleteFile",
      path: `${random.pick(["C:\\Windows", "WINDOWS|"])}\\${random.hex(8)}.exe`,
    },
  });
  const sweep = (host: Host, at: number): Sighting => ({
    host: byAddress(host),
    at,
    remote: cast.server("SRV-FILE-01").address,
    occurrences: random.integer(20, 200),
    threat: {
      ...outbound,
      summary: "SMB sweep from inside",
      description: "{host} tried port 445 of many addresses within a minute.",
      rule: "IPS/SCAN SMB sweep",
      type: "Intrusion Attempt",
      category: "ips",
      score: 6,
      connection: { direction: "outbound", port: 445 },
    },
  });
  const spread = (host: Host, at: number): Sighting[] => [
    copy(host, at, true),
    sweep(host, cast.after(at, 1, 10)),
  ];
  return [
    ...spread(first, start),
    ...cast.victims(12, 28).flatMap((host) => {
      const at = cast.after(start, 10, 240);
      return random.chance(0.2) ? spread(host, at) : [copy(host, at, false)];
    }),
  ];
}

/** Many follow one link, a few enter their password, and one reads the mail days later. */
export function phishing(cast: Cast, start: number): Sighting[] {
  const { random } = cast;
  const domain = `login.${cast.domain()}`;
  const addresses = [cast.address(), cast.address(), cast.address()];
  const visit = (host: Host, at: number): Sighting => ({
    host: random.chance(0.5) ? byAddress(host) : host,
    at,
    remote: random.pick(addresses),
    threat: {
      ...outbound,
      summary: "Phishing page blocked",
      description: "{host} followed a link to a page that imitates the mail sign-in.",
      rule: "Web/Phishing",
      score: 5,
      url: cast.url(domain, `s/${random.hex(10)}`),
    },
  });
  const submit = (host: Host): Sighting => ({
    host: cast.usedBy(host),
    at: cast.after(start, 0, 90),
    threat: {
      ...indicator,
      summary: "Password entered on a phishing page",
      description: "{login} sent a form with a password from {host} to a look-alike site.",
      rule: "CredentialAccess/PhishingForm",
      score: 8,
      path: "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
      url: cast.url(domain, `s/${random.hex(10)}/next`),
      technique: "T1566.002",
    },
  });
  return [
    ...cast.victims(2, 4).map(submit),
    ...cast.victims(9, 18).map((host) => visit(host, cast.after(start, 60, 9 * 60))),
    visit(cast.victim(), cast.after(start, 48 * 60, 72 * 60)),
  ];
}

/** On servers, through PowerShell as SYSTEM. It runs at the same time as the password stealer. */
export function coinMiner(cast: Cast, start: number): Sighting[] {
  const { random } = cast;
  const [name, hashes, pool, remote] = [cast.word(), cast.file(), cast.domain(), cast.address()];
  const miner: Threat = {
    ...malware,
    summary: "Coin miner running",
    description: "A service on {host} has used every core for ten minutes.",
    rule: "Trj/CoinMiner.GEN",
    score: 7,
    path: `C:\\ProgramData\\${name}\\svchost.exe`,
    technique: "T1496",
  };
  const poolCall: Threat = {
    ...outbound,
    summary: "Mining pool blocked",
    description: "{host} tried to reach a mining pool at {remote}.",
    rule: "Web/Cryptomining",
    score: 5,
    url: `tcp://pool.${pool}:3333`,
    connection: { direction: "outbound", port: 3333 },
  };
  const servers = random.shuffled(["SRV-APP-03", "SRV-APP-07", "SRV-BAK-01"]);
  return servers.slice(0, random.integer(2, 3)).flatMap((server) => {
    const [host, at] = [cast.server(server), cast.after(start, 0, 60)];
    const script = hiddenPowerShell(7, `-File C:\\Windows\\Temp\\${random.hex(6)}.ps1`);
    return [
      { host: cast.asSystem(host), at, threat: script },
      { host: cast.asSystem(host), at: cast.after(at, 10, 20), threat: miner, hashes: hashes() },
      { host: byAddress(host), at: cast.after(at, 2, 9), threat: poolCall, remote },
    ];
  });
}

/** A false installer that is rebuilt for each download, so that no two devices share a hash. */
export function passwordStealer(cast: Cast, start: number): Sighting[] {
  const [name, domain] = [`${cast.word()}_viewer_${cast.random.integer(2, 19)}.exe`, cast.domain()];
  return cast.victims(2, 4).flatMap((host) => {
    const at = cast.after(start, 0, 60);
    const folder = cast.random.pick(["C:\\Users\\{login}\\Downloads", "3|PROFILE|\\Downloads"]);
    const theft: Threat = {
      ...malware,
      summary: "Saved passwords read",
      description: "A program on {host} copied the browser's saved passwords and cookies.",
      rule: "Trj/Stealer.GEN",
      score: 8,
      path: `${folder}\\${cast.random.chance(0.3) ? name.toUpperCase() : name}`,
      technique: "T1555.003",
    };
    const upload: Threat = {
      ...outbound,
      summary: "Upload to a malicious site blocked",
      description: "{host} tried to send an archive to a site that collects stolen data.",
      rule: "Web/Exfiltration",
      score: 6,
      url: cast.url(domain, "upload"),
    };
    const script = hiddenPowerShell(6, "-Command [shortened]");
    return [
      { host: cast.usedBy(host), at, threat: theft, hashes: cast.file()() },
      { host: cast.asSystem(host), at: cast.after(at, 1, 3), threat: script },
      { host: byAddress(host), at: cast.after(at, 3, 8), threat: upload, remote: cast.address() },
    ];
  });
}

/** A real program's update carries a back door, and reaches its devices over five days. */
export function poisonedUpdate(cast: Cast, start: number): Sighting[] {
  const [product, hashes, domain] = [cast.word(), cast.file(), cast.domain()];
  const backDoor: Threat = {
    ...malware,
    summary: "Back door in a signed program",
    description: "An update on {host} installed a library that takes commands from outside.",
    rule: "Bck/SignedLoader.A",
    score: 8,
    path: `C:\\Program Files\\${product}\\update.dll`,
    commandLine: `${system32}\\rundll32.exe update.dll,Start`,
    technique: "T1195.002",
  };
  return cast.victims(5, 9).flatMap((host) => {
    const at = cast.after(start, 0, 5 * 24 * 60);
    const install = { host: cast.asSystem(host), at, threat: backDoor, hashes: hashes() };
    const threat: Threat = {
      ...outbound,
      summary: "Beacon blocked",
      description: "{host} has called {remote} at even intervals.",
      rule: "CommandAndControl/Beacon",
      score: 7,
      url: cast.url(`${cast.random.hex(12)}.${domain}`, "status"),
    };
    const call = { host: byAddress(host), at: cast.after(at, 30, 300), remote: cast.address() };
    return cast.random.chance(0.5) ? [install, { ...call, threat }] : [install];
  });
}
