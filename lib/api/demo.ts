import { z } from "zod";
import { route } from "./route";

export const startDemoAttack = route({
  method: "POST",
  path: "/demo/attack",
  summary: "Start the demo's ransomware afresh. Outside the demo, this is a 404",
  permission: "rules:manage",
  audit: "demo.attackStarted",
  response: z.object({ file: z.string().describe("The name of the ransomware's file") }),
  status: 202,
});
