// A game lives in the URL, so the longest URL limits its length.

/** `teeko serve` takes URLs of up to 32,768 bytes. This leaves room for a path. */
export const LONGEST_QUERY = 32_700;

export const TOO_LONG =
  "this game is too long: a link holds about 5,000 plies, or 32,000 characters. Use a part of the game, or its last position";
