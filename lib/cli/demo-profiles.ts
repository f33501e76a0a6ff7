import type { ProfileChange } from "@/lib/model/accounts/profile-change";
import { harbour, northmill } from "@/simulator/world/accounts";

/** The protected devices are none that the demo's attacks touch. The numbers are reserved for fiction. */
export const demoProfiles: Record<string, ProfileChange> = {
  [northmill.accountId]: {
    timeZone: "Europe/London",
    contacts: [
      {
        name: "IT on call",
        email: "oncall@northmill.example",
        phone: "+44 20 7946 0142",
        receivesReports: false,
      },
      { name: "Head of IT", email: "it@northmill.example", phone: null, receivesReports: true },
    ],
    notes: "Call before a server goes offline. Payroll runs on the HR workstations.",
    protectedDevices: "host:HR-WS-*",
    autoContain: true,
  },
  [harbour.accountId]: {
    timeZone: "America/New_York",
    businessHours: { days: [1, 2, 3, 4, 5], start: "08:00", end: "18:00" },
    contacts: [
      {
        name: "Office manager",
        email: "office@harbour.example",
        phone: "+1 212 555 0147",
        receivesReports: true,
      },
    ],
    notes: "The reception desks run the door system. Nobody is on site at weekends.",
    protectedDevices: "group:*Reception*",
  },
};
