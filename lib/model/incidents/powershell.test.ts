import { expect, test } from "vitest";
import { decodePowerShell } from "./powershell";

test.for([
  ["powershell.exe -nop -w hidden -enc SQBFAFgA", "IEX"],
  ['"C:\\Program Files\\PowerShell\\7\\pwsh.exe" -EncodedCommand "SQBFAFgA"', "IEX"],
  ["cmd /c PowerShell -ep bypass /E SQBFAFgA&exit", "IEX"],
  ["powershell -ExecutionPolicy Bypass –ec PABiAD4AHwQ=", "<b>П"],
  ["powershell -enc SQBFAFgAI", "IEX"],
  ["powershell -enc SQBFAFg", "IE"],
  ["powershell -enc S", null],
  ["powershell -enc $payload", null],
  ["powershell -ExecutionPolicy Bypass -File a.ps1", null],
  ["openssl -enc SQBFAFgA", null],
] as const)("%s holds the script %s", ([commandLine, script]) => {
  expect(decodePowerShell(commandLine)).toBe(script);
});
