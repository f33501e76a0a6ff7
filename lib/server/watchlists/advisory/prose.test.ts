import { expect, test } from "vitest";
import { md5, read, sha256, values } from "@/testing/advisories";

const reference = "May be the publisher's own link, or a reference";
test.for<[string, ...string[]]>([
  [`Its digest (SHA256:${sha256.toUpperCase()}).`, sha256],
  [
    "It gets hXXps[://]Files[.]example[.]net/a_(b)?x=1,2).",
    "https://files.example.net/a_(b)?x=1,2",
  ],
  ["From files[.]example[.]net/drop.php, twice", "http://files.example.net/drop.php"],
  ["C2: 198.51.100[.]7:8080, [2001:DB8:0::7]:443", "198.51.100.7", "2001:db8::7"],
  ["Block 198.51.100.0/25 and 2001:db8:4::/48.", "198.51.100.0/25", "2001:db8:4::/48"],
  ["198.51.100.7/198.51.100.8", "198.51.100.7", "198.51.100.8"],
  [
    "relay [dot] example [dot] org, *.Bücher.example.",
    "relay.example.org",
    "xn--bcher-kva.example",
  ],
  [
    "hxxp://a.example/1,hxxp://b.example/2;c.example",
    "http://a.example/1",
    "http://b.example/2",
    "c.example",
  ],
  ["[TLP:CLEAR] cve‑2027‑12345 and rel\u200bay.example", "CVE-2027-12345", "relay.example"],
  ["连接relay.example.org下载", "relay.example.org"],
  ["At 12:30:45, e.g. setup.exe calls std::abc in 1.2.3.4.5 and load[.]dll"],
  ["payroll.zip and payroll[.]mov", "payroll.zip: May be a file's name", "payroll.mov"],
  ["It starts WScript.Shell", "wscript.shell: May be a name in a program"],
  [
    "Cryptor.LK calls RELAY.LK and Drop[.]LK",
    "cryptor.lk: May be a name of malware",
    "relay.lk",
    "drop.lk",
  ],
  ["Versions up to 7.4.0.2 do. It calls 7.4.0.3", "7.4.0.2: May be a version number", "7.4.0.3"],
  ["Build 7.4.0.2, and the host 7.4.0[.]2", "7.4.0.2"],
  ["As Chrome/120.0.0.0", "120.0.0.0: May be a version number"],
  [
    "192.168.4[.]2 ::ffff:127.0.0.1",
    "192.168.4.2: A private address",
    "127.0.0.1: Not an address on the internet",
  ],
  [
    "0.0.0.0/0 co[.]uk duckdns[.]org",
    "0.0.0.0/0: A very large network",
    "co.uk: Many unrelated sites are under it",
    "duckdns.org: Many unrelated sites are under it",
  ],
  [
    "d41d8cd98f00b204e9800998ecf8427e",
    "d41d8cd98f00b204e9800998ecf8427e: The hash of an empty file",
  ],
  [
    "It calls a[.]example. [More](https://lab.example/post)",
    "a.example",
    `https://lab.example/post: ${reference}`,
  ],
  ["Mapped at attack.mitre.org", `attack.mitre.org: ${reference}`],
  ["a[.]example\nhttps://b.example/x", "a.example", "https://b.example/x"],
])("%s", async ([text, ...expected]) => {
  expect(await values(text)).toEqual(expected);
});

test("what cannot be used is named", async () => {
  const text = `${md5.slice(1)} from pay[@]relay[.]example at 198.51.100[.]300 or 192.0.2.1-192.0.2.9`;

  expect((await read(text)).notes).toEqual([
    `Not as long as an MD5, SHA-1 or SHA-256 hash, so of another kind or cut in two: ${md5.slice(1)}.`,
    "Mail addresses cannot be looked for: pay@relay.example.",
    "Not a valid hash, address, domain, URL or CVE: 198.51.100.300.",
    "Only the ends of a range were read. Write it as a network: 192.0.2.1-192.0.2.9.",
  ]);
});

test("JSON among other text is read as prose, with a warning", async () => {
  expect((await read('Here it is: {"value": "a.example", "to_ids": false}')).notes).toEqual([
    'JSON among other text was read as prose. Send it alone, for this to be heeded: "to_ids".',
  ]);
});
