import { isPatchTask } from "@/lib/model/tasks/task-job";

interface Words {
  one: string;
  many: string;
}

/** The upstream has one figure for what a job touched. For a patch task it counts patches. */
export function detectionWords(type: string): Words & { isAlarming: boolean } {
  return isPatchTask(type)
    ? { one: "patch", many: "patches", isAlarming: false }
    : { one: "detection", many: "detections", isAlarming: true };
}
