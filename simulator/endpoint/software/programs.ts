import { platforms } from "@/simulator/endpoint/records";

export interface Program {
  name: string;
  publisher: string;
  /** What all its versions start with. */
  line: string;
  platforms: number[];
  /** A `system` is on the devices whose operating system starts with its name. */
  kind: "system" | "common" | "occasional";
}

const { windows, linux, macos } = platforms;

/** Each publisher's programs are written `Name line, Name line`. */
function written(kind: Program["kind"], on: number[], lists: [string, string][]): Program[] {
  return lists.flatMap(([publisher, list]) =>
    list.split(", ").map((entry) => {
      const gap = entry.lastIndexOf(" ");
      const [name, line] = [entry.slice(0, gap), entry.slice(gap + 1)];
      return { name, line, publisher, platforms: on, kind };
    }),
  );
}

const everywhere = [windows, linux, macos];
const desktops = [windows, macos];

export const programs: Program[] = [
  ...written("system", everywhere, [
    ["Microsoft", "Windows 11 10.0.26100, Windows 10 10.0.19045"],
    ["Microsoft", "Windows Server 2022 10.0.20348, Windows Server 2019 10.0.17763"],
    ["Canonical", "Ubuntu 24.04"],
    ["Debian", "Debian 12"],
    ["Red Hat", "Red Hat Enterprise Linux 9.4"],
    ["Apple", "macOS 15 15.3, macOS 14 14.7"],
  ]),
  ...written("common", desktops, [
    ["Microsoft", "Microsoft Word 16.0, Microsoft Excel 16.0, Microsoft PowerPoint 16.0"],
    ["Microsoft", "Microsoft Outlook 16.0, Microsoft OneNote 16.0, Microsoft Teams 25.1"],
    ["Microsoft", "Microsoft OneDrive 25.5, Microsoft Edge 133.0, Company Portal 11.2"],
    ["Google", "Google Chrome 133.0"],
    ["Mozilla", "Firefox 135.0"],
    ["Adobe", "Adobe Acrobat Reader 24.5"],
    ["Zoom", "Zoom Workplace 6.3"],
    ["Cisco", "Cisco Secure Client 5.1"],
    ["Bitwarden", "Bitwarden 2025.1"],
    ["VideoLAN", "VLC media player 3.0"],
    ["PaperCut", "PaperCut Print Deploy 1.9"],
    ["Citrix", "Citrix Workspace 24.9"],
  ]),
  ...written(
    "common",
    [windows],
    [
      ["Microsoft", ".NET Framework 4.8, .NET Desktop Runtime 8.0, ASP.NET Core Runtime 8.0"],
      ["Microsoft", "Visual C++ 2013 Redistributable 12.0, Visual C++ 2022 Redistributable 14.42"],
      ["Microsoft", "Edge WebView2 Runtime 133.0, PowerShell 7.4, Windows Terminal 1.21"],
      ["Microsoft", "ODBC Driver for SQL Server 18.4, Update Health Tools 5.72"],
      ["Intel", "Intel Chipset Software 10.1, Intel Graphics Driver 32.0"],
      ["Realtek", "Realtek Audio Driver 6.0"],
      ["Igor Pavlov", "7-Zip 24"],
      ["PrintAgent", "PrintAgent 4.2"],
    ],
  ),
  ...written(
    "common",
    [macos],
    [
      [
        "Apple",
        "Safari 18.3, Pages 14.3, Numbers 14.3, Keynote 14.3, GarageBand 10.4, iMovie 10.4",
      ],
      ["Apple", "Command Line Tools 16.2, Rosetta 2.0"],
      ["Jamf", "Jamf Connect 2.43, Self Service 11.13"],
    ],
  ),
  ...written(
    "common",
    [linux],
    [
      ["GNU", "bash 5.2, coreutils 9.4, glibc 2.39, gnupg 2.4, grep 3.11, gzip 1.12, sed 4.9"],
      ["GNU", "tar 1.35, wget 1.21, gawk 5.2, grub 2.12, nano 7.2, gnutls 3.8, binutils 2.42"],
      ["OpenBSD", "openssh-server 9.6, openssh-client 9.6, tmux 3.4"],
      ["OpenSSL", "openssl 3.0"],
      ["freedesktop.org", "systemd 255, dbus 1.14, polkit 124"],
      ["Distribution", "sudo 1.9, curl 8.5, rsync 3.2, vim 9.1, perl 5.38, python3 3.12, zlib 1.3"],
      [
        "Distribution",
        "chrony 4.5, rsyslog 8.2312, nftables 1.0, libxml2 2.9, sqlite 3.45, xz 5.4",
      ],
    ],
  ),
  ...written("occasional", everywhere, [
    ["Microsoft", "Visual Studio Code 1.97, Azure CLI 2.69"],
    ["Git", "Git 2.48"],
    ["OpenJS Foundation", "Node.js 22.14"],
    ["Oracle", "Java Runtime 8.0, VirtualBox 7.1, MySQL Workbench 8.0"],
    ["Docker", "Docker 27.5"],
    ["PostgreSQL", "PostgreSQL 16"],
    ["Wireshark Foundation", "Wireshark 4.4"],
    ["The Document Foundation", "LibreOffice 24.8"],
    ["Mozilla", "Thunderbird 128.7"],
    ["FileZilla", "FileZilla 3.68"],
    ["GIMP", "GIMP 2.10"],
  ]),
  ...written("occasional", desktops, [
    ["Slack", "Slack 4.42"],
    ["Adobe", "Adobe Photoshop 26.3, Adobe Illustrator 29.2"],
    ["TeamViewer", "TeamViewer 15.62"],
    ["AnyDesk", "AnyDesk 9.0"],
    ["Dropbox", "Dropbox 217.4"],
    ["Logitech", "Logi Options+ 1.86"],
    ["Python Software Foundation", "Python 3.12"],
  ]),
  ...written(
    "occasional",
    [windows],
    [
      ["Microsoft", "Power BI Desktop 2.140, Microsoft Visio 16.0, PowerToys 0.88"],
      ["Notepad++", "Notepad++ 8.7"],
      ["Simon Tatham", "PuTTY 0.83"],
      ["Martin Přikryl", "WinSCP 6.3"],
      ["RARLAB", "WinRAR 7.0"],
      ["Sage", "Sage 50 Accounts 31.0"],
    ],
  ),
];
