export class Refusal extends Error {
  constructor(status, reason) {
    super(`${reason[0].toUpperCase()}${reason.slice(1)}.`);
    this.status = status;
  }
}

/** Sends a GET to the API, or a POST if there is a body. On failure, throws a `Refusal`. */
export async function ask(path, body) {
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, content;
  try {
    response = await fetch(`api/${path}`, post);
    content = await response.json();
  } catch {
    throw new Refusal(0, "the server did not answer: is zipai serve still running? Then try again");
  }
  if (!response.ok) throw new Refusal(response.status, content.error);
  return content;
}
