export { health as GET } from "@/lib/server/http/plain-routes";
