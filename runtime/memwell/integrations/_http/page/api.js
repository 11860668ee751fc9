// The only module that talks to the server.

const TOKEN = "memwell.token";

export class Failure extends Error {
  constructor({ code, message, hint }) {
    super(message);
    Object.assign(this, { code, hint });
  }
}

/** The token lasts as long as the tab, and unlike a cookie is not sent to other ports of this host. */
export function useToken(token) {
  sessionStorage.setItem(TOKEN, token.replace(/[^ -~]/g, "").trim());
}

export function hasToken() {
  return Boolean(sessionStorage.getItem(TOKEN));
}

export async function call(route, body) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem(TOKEN)}`, "Content-Type": "application/json" };
  let response, answer;
  try {
    response = await fetch(`v1/${route}`, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
    answer = await response.json();
  } catch {
    const hint = "Check that memwell serve is still running.";
    throw new Failure({ code: "unreachable", message: "The server does not answer.", hint });
  }
  if (response.status === 401) dispatchEvent(new Event("locked"));
  if (!response.ok) throw new Failure(answer.error);
  return answer;
}
