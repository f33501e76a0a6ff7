// Tells the files that every computer has from those that say something about an attack.

const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

const systemPrograms = setOf(`
  arp at attrib auditpol bash bcdedit bitsadmin cacls certreq certutil cipher cmd cmdkey cmstp
  computerdefaults conhost control csrss cscript ctfmon curl diskpart diskshadow dism dllhost
  dsquery dwm esentutl eventvwr expand extrac32 find findstr fltmc fodhelper forfiles fsutil ftp
  gpresult gpupdate hostname icacls ipconfig klist logonui lsass makecab manage-bde mavinject mmc
  msdt mshta msiexec mstsc nbtstat net net1 netsh netstat nltest notepad nslookup ntdsutil odbcconf
  pcalua ping qwinsta query quser rdpclip reg regedit regsvr32 robocopy route runas rundll32
  runtimebroker sc schtasks sdclt searchindexer services sethc setspn shutdown sihost smss spoolsv
  svchost systeminfo takeown tar taskeng taskhost taskhostw taskkill tasklist taskmgr timeout
  userinit utilman vssadmin vssvc wbadmin werfault wevtutil where whoami wininit winlogon winrs
  winrshost wscript wsl wsmprovhost wuauclt wusa xcopy
`);

const system = "windows/(system32|syswow64|sysnative)";

/** Each program's usual folder, as `plainPath` writes it. */
const usualFolders = (
  [
    [systemPrograms, system],
    [setOf("explorer hh notepad regedit"), "windows(/syswow64)?"],
    [setOf("powershell powershell_ise"), `${system}/windowspowershell/v1\\.0`],
    [setOf("pwsh"), "program files/powershell/[^/]+"],
    [setOf("wmic wmiprvse scrcons mofcomp"), `${system}/wbem`],
    [setOf("ssh scp sshd"), `${system}/openssh`],
    [setOf("w3wp appcmd"), `${system}/inetsrv`],
    [
      setOf("csc vbc msbuild installutil regasm regsvcs"),
      "windows/microsoft\\.net/framework(64)?/v[\\d.]+",
    ],
    [
      setOf("winword excel powerpnt outlook onenote msaccess mspub visio winproj"),
      "program files/microsoft office( \\d+)?(/root)?/office\\d+",
    ],
    [setOf("msedge"), "program files/microsoft/edge/application"],
    [setOf("iexplore"), "program files/internet explorer"],
    [setOf("mpcmdrun msmpeng"), "program files/windows defender"],
    [setOf("chrome"), "program files/google/chrome/application"],
    [setOf("firefox"), "program files/mozilla firefox"],
  ] as const
).map(([names, folder]) => ({ names, folder: new RegExp(`^${folder}$`) }));

/** Without its drive, and with the vendor's folder tokens and Windows' variables spelled out. */
function plainPath(path: string): string {
  return path
    .toLowerCase()
    .replaceAll('"', "")
    .trim()
    .replace(/[\\/]+/g, "/")
    .replace(/^(\/\?\??\/)?[a-z]:\/|^\/device\/harddiskvolume\d+\/|^\d+\|/, "")
    .replace(/^(windows\||%windir%|%systemroot%|\/systemroot)\//, "windows/")
    .replace(/^system(x86)?\|\//, "windows/system32/")
    .replace(
      /^(program_files(x86)?\||%programfiles(\(x86\))?%|program files \(x86\))\//,
      "program files/",
    );
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("\\"), path.lastIndexOf("/")) + 1);
}

/** Only name and folder together count: malware takes the name, and hides in the folder. */
export function isWellKnownProgram(path: string): boolean {
  const plain = plainPath(path);
  const name = baseName(plain);
  const where = plain.slice(0, -name.length - 1);
  return (
    name.endsWith(".exe") &&
    usualFolders.some(({ names, folder }) => names.has(name.slice(0, -4)) && folder.test(where))
  );
}

const extensions = setOf(`
  exe dll sys scr cpl ocx msi msp msix appx lnk url bat cmd ps1 psm1 vbs vbe js jse wsf hta sct jar
  sh py pl elf so dylib dmg pkg apk bin dat tmp dmp reg inf chm one xll iso img vhd vhdx zip rar 7z
  gz tgz tar cab doc docx docm dotm xls xlsx xlsm xlsb xlam ppt pptx pptm rtf pdf txt log csv xml
  json ini config htm html svg png jpg gif php asp aspx ashx asmx jsp jspx war eml msg
`);

export function hasFileExtension(name: string): boolean {
  const dot = name.lastIndexOf(".");
  return dot > 0 && extensions.has(name.slice(dot + 1).toLowerCase());
}

/** Runtimes, libraries and data that turn up in attacks which have nothing to do with each other. */
const commonNames = setOf(`
  7z 7za 7zg acrobat acrord32 advapi32 amsi comsvcs httpd java javaw jquery.min kernel32 mshtml
  nginx node ntdll ntuser onedrive php-cgi python python3 pythonw rar shell32 sqlservr teams user32
  wget winrar wp-login xmlrpc
`);

const genericWords = setOf(`
  a admin agent api app application archive attachment auth autorun backup bin book client config
  copy data debug default desktop doc document documents download error favicon file files get
  helper home image img index info init install installer invoice launch launcher loader log login
  logon main new order out output package page payload photo program readme report robots run scan
  script server service setup signin start startup temp test tmp tool unins uninstall untitled
  update updater upgrade upload web win x
`);

/** `inv_0412.exe` is, and `setup.exe`, `Setup_x64 (2).exe` and `powershell.exe` are not. */
export function isDistinctive(fileName: string): boolean {
  if (!hasFileExtension(fileName)) return false;
  const stem = fileName.slice(0, fileName.lastIndexOf(".")).toLowerCase();
  if (stem.length < 3 || /[*?]/.test(stem) || commonNames.has(stem)) return false;
  if (usualFolders.some(({ names }) => names.has(stem)) && /\.exe$/i.test(fileName)) return false;
  const words = stem.match(/\p{L}+/gu) ?? [];
  return (
    /[1-9]\d{2}|\d{4}/.test(stem) ||
    words.some((word) => !genericWords.has(word) && !extensions.has(word))
  );
}
