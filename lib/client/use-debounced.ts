import { useEffect, useState } from "react";

/** The value, once it has stayed the same for `delay` milliseconds; until then, `initial`. */
export function useDebounced<Value>(value: Value, delay: number, initial: Value = value): Value {
  const [settled, setSettled] = useState(initial);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return settled;
}
