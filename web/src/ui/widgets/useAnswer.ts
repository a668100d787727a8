import { useEffect, useState } from "preact/hooks";
import { perform } from "../state/notice";

/** The latest answer to a question for the engine, asked again whenever the inputs change. */
export function useAnswer<Answer>(ask: () => Promise<Answer> | null, inputs: unknown[], delay = 0) {
  const [answer, setAnswer] = useState<Answer | null>(null);
  useEffect(() => {
    let wanted = true;
    async function fetchAnswer() {
      const latest = await ask()?.catch((error) => wanted && Promise.reject(error));
      if (wanted) setAnswer(latest || null);
    }
    const timer = setTimeout(() => perform(fetchAnswer), delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, inputs);
  return answer;
}
