import type { Fields } from "@/simulator/incidents/records";
import type { Tenant } from "@/simulator/state";
import { scheduleTypes, type Job, type Task } from "./records";
import { noSettings } from "./settings";

interface Outline {
  id: string;
  name: string;
  description: string;
  type: number;
  deliveryState: number;
  schedule: Fields;
  settings: Fields;
  recipients: Fields;
  /** Oldest first. */
  jobs: Job[];
}

export const defaultWindow = "7.00:00:00";

export function scheduleOf(type: number, date: string, members: Fields = {}): Fields {
  return {
    type,
    start_date: date,
    is_local_time: false,
    recurrence: null,
    execution_timeout: null,
    execution_window: 1,
    execution_window_expiration: defaultWindow,
    publish_date: date,
    ...members,
  };
}

export function taskStatus(deliveryState: number, jobs: Job[]): Fields {
  return { enabled: true, delivery_state: deliveryState, last_job_date: jobs.at(-1)?.date ?? null };
}

/** A task that is not stored yet. */
export function composeTask({ account }: Tenant, outline: Outline): Task {
  const { id, name, description, type, schedule, jobs } = outline;
  return {
    id,
    members: {
      account_id: account.accountId,
      id,
      name,
      description,
      type,
      status: taskStatus(outline.deliveryState, jobs),
      schedule,
      scope_type: 1,
      can_be_deleted: true,
      can_be_copied: schedule.type !== scheduleTypes.now,
      can_access_to_detailed_view: true,
    },
    details: {
      ...noSettings,
      ...outline.settings,
      recipients: {
        devices: [],
        custom_group_folders: [],
        device_types: [],
        ...outline.recipients,
      },
    },
    jobs,
  };
}
