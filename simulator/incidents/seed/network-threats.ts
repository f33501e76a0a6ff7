import type { Threat } from "./threat";

const blockedSite = {
  type: "Malicious URL",
  category: "malicious_url",
  response: "blockConnection",
  connection: { direction: "outbound", port: 443 },
  seenBy: "firewall",
} as const;

const intrusion = {
  type: "Intrusion Attempt",
  category: "ips",
  response: "blockConnection",
  connection: { direction: "inbound", port: 443 },
  seenBy: "firewall",
  onServer: true,
} as const;

export const networkThreats: Threat[] = [
  {
    ...blockedSite,
    summary: "Phishing page blocked",
    description: "{host} followed a link to a page that imitates the mail sign-in.",
    rule: "Web/Phishing",
    score: 5,
    url: "https://mail-signin.account-check.example/session/renew",
  },
  {
    ...blockedSite,
    summary: "Malicious URL blocked",
    description: "{host} asked for a site that is known to serve malware.",
    rule: "Web/MalwareSite",
    score: 4,
    url: "https://cdn.free-fonts.example/get/installer.js",
  },
  {
    ...blockedSite,
    summary: "Newly registered domain blocked",
    description: "{host} asked for a domain that was registered less than a day ago.",
    rule: "Web/NewDomain",
    score: 2,
    url: "https://parcel-redelivery.example/track",
  },
  {
    ...intrusion,
    summary: "SQL injection attempt",
    description: "A request from {remote} to {host} carried SQL in a query parameter.",
    rule: "IPS/WEB SQL injection (UNION SELECT)",
    score: 6,
    url: "https://portal.corp.example/orders?id=1%20UNION%20SELECT%20null",
  },
  {
    ...intrusion,
    summary: "Directory traversal attempt",
    description: "{remote} asked {host} for a file outside the web root.",
    rule: "IPS/WEB Directory traversal",
    score: 4,
    url: "https://portal.corp.example/download?file=..%2F..%2Fweb.config",
  },
  {
    ...intrusion,
    summary: "Port scan from outside",
    description: "{remote} probed more than a hundred ports of {host} within a minute.",
    rule: "IPS/SCAN TCP SYN sweep",
    score: 2,
    connection: { direction: "inbound", port: 22 },
  },
  {
    ...intrusion,
    summary: "SMB exploit attempt",
    description: "{remote} sent {host} a malformed SMBv1 request.",
    rule: "IPS/SMB Remote code execution",
    category: "exploit",
    score: 7,
    connection: { direction: "inbound", port: 445 },
  },
];
