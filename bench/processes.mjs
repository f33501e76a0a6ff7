// The processor time of processes that do not tell it themselves. Only Linux has these files.
import { readFileSync } from "node:fs";

const TICKS_A_SECOND = 100;

/** Empty if the process has ended, or is on another machine. */
function fileOf(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** The fields that follow the program's name, which may hold spaces. */
const statusOf = (pid) => fileOf(pid, "stat").split(") ").at(-1).split(" ").map(Number);

export const titleOf = (pid) => fileOf(pid, "cmdline");

export const parentOf = (pid) => statusOf(pid)[1];

/** With that of its children, whether they have ended or not. */
export function processorSecondsOf(pid) {
  const children = fileOf(pid, `task/${pid}/children`).split(" ").filter(Boolean);
  const ticks = [pid, ...children].flatMap((one) => statusOf(one).slice(11, 15));
  return ticks.reduce((sum, count) => sum + count, 0) / TICKS_A_SECOND;
}
