// Carries requests to the server. The static site has web/static/transport.js in this file's place.

import { LONGEST_QUERY, TOO_LONG } from "./limits.js";

/** A solve may take long, so a slow request is given up only if a quick one gets no answer either. */
const PROBE_EVERY_MS = 1500;
const PROBE_TIMEOUT_MS = 4000;

/** Whether the server answers a quick request in time. */
export function isReachable() {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  return fetch("api/rules?", { method: "HEAD", cache: "no-store", signal }).then(
    () => true,
    () => false,
  );
}

/** @type {import("./replies.js").Send} */
export async function send(route, query) {
  if (query.length > LONGEST_QUERY) return { refusal: { error: TOO_LONG } };
  const request = new AbortController();
  const { signal } = request;
  const probing = setInterval(async () => (await isReachable()) || request.abort(), PROBE_EVERY_MS);
  const response = await fetch(`api/${route}?${query}`, { signal }).catch(() => null);
  const body = await response?.json().catch(() => null);
  clearInterval(probing);
  if (response?.ok && body) return { reply: body };
  if (response && response.status >= 400 && response.status < 500)
    return { refusal: body?.error ? body : { error: `the server refuses (${response.status})` } };
  if (response?.status === 500 && body?.error) return { fault: body };
  return { unreachable: "The server does not answer." };
}
