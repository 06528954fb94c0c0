import { language, say } from "./words.js";

class Refusal extends Error {
  /** `status` is 0 if the server gave no answer. */
  constructor(status, reason) {
    super(say("page:refusal", { reason: reason[0].toUpperCase() + reason.slice(1) }));
    this.status = status;
  }
}

export const address = (path, query = {}) =>
  `api/${path}?${new URLSearchParams({ lang: language(), ...query })}`;

/** Sends a GET to the API, or a POST if there is a body. On failure, throws a `Refusal`. */
export async function ask(path, body, signal) {
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, content;
  try {
    response = await fetch(address(path), { ...post, signal });
    content = await response.json();
  } catch {
    // This includes a proxy's own error page, which is not JSON.
  }
  if (content && response.ok) return content;
  if (typeof content?.error === "string") throw new Refusal(response.status, content.error);
  throw new Refusal(0, say("page:no_answer"));
}
