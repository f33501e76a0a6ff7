export { health as GET } from "@/lib/server/core/http/plain-routes";
