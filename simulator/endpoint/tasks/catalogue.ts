export type PatchPlatform = "windows" | "macos" | "linux";

export interface Patch {
  id: string;
  name: string;
  product: string;
  version: string;
  criticality: number;
}

const [critical, important] = [201, 202];

function patch(id: string, name: string, product: string, version: string, level: number): Patch {
  return { id, name, product, version, criticality: level };
}

export const patches: Record<PatchPlatform, Patch[]> = {
  windows: [
    patch("KB5051987", "Cumulative update (KB5051987)", "Windows", "10.0", critical),
    patch("KB5049622", ".NET security update (KB5049622)", ".NET Framework", "4.8.1", important),
    patch("CHROME-133", "Google Chrome 133.0.6943.99", "Google Chrome", "133.0", critical),
    patch("7ZIP-2409", "7-Zip 24.09", "7-Zip", "24.09", important),
  ],
  macos: [
    patch("SAFARI-183", "Safari 18.3", "Safari", "18.3", critical),
    patch("FIREFOX-135", "Firefox 135.0.1", "Firefox", "135.0.1", important),
  ],
  linux: [
    patch("OPENSSL-3015", "openssl 3.0.15", "OpenSSL", "3.0.15", critical),
    patch("SUDO-1916", "sudo 1.9.16", "sudo", "1.9.16", important),
  ],
};

export const withdrawnPatch = patch(
  "KB5050094",
  "Preview update (KB5050094)",
  "Windows",
  "10.0",
  101,
);

export const indicators = [
  {
    id: "5d0c7a1e-83b4-4f62-a9d1-27c6e0b4f318",
    name: "Remote access tool dropper",
    description: "The installer of an unapproved remote access tool.",
    pattern: "[file:name = 'support_client_setup.exe']",
  },
  {
    id: "b91f46d2-0c5a-4e87-a3f0-6d18c2e97a45",
    name: "Invoice phishing domain",
    description: "A domain that serves fake invoices.",
    pattern: "[domain-name:value = 'files.invoice-portal.example']",
  },
];

/** The places are under a user's home folder. */
export const malware = [
  { category: 1, place: "Downloads/codec_pack_setup" },
  { category: 2, place: "Downloads/coupon_toolbar" },
  { category: 3, place: "Desktop/tools/port_scanner" },
  { category: 5, place: "Documents/macro_runner" },
];
