import { task } from "@/lib/threads/task";
import { openSqlite } from "./open-sqlite";

export default task((file: string): void => {
  const database = openSqlite(file, { fileMustExist: true });
  try {
    database.pragma("wal_checkpoint(passive)");
  } finally {
    database.close();
  }
});
