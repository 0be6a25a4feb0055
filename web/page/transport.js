// Carries requests to the server. The static site has web/static/transport.js in this file's place.

/** @type {import("./replies.js").Send} */
export async function send(route, query) {
  const response = await fetch(`api/${route}?${query}`).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return { reply: body };
  if (response && response.status >= 400 && response.status < 500)
    return { refusal: body?.error ? body : { error: `the server refuses (${response.status})` } };
  if (response?.status === 500 && body?.error) return { fault: body };
  return { unreachable: "The server does not answer." };
}
