// Finds a link in pasted text. The link is taken whole, or the text is refused.

/** A link, with or without its scheme and host. The groups are its query and its fragment. */
const LINK = /^(?:https?:\/\/[^\s?]+|[^\s?]*(\?[^#\n]*=[^#\n]*)(#\S*)?)$/;
/** A link within other text, or in brackets or quotes. The groups are it and the text around it. */
const QUOTED_LINK = /^([^]*?)(https?:\/\/[^\s?]+\?[^\s>)"”]+)([^]*)$/;
const COMMENT = /(^|\s)#.*/g;
/** A sentence's punctuation after a link. It spares the dots that end a board or a drawn goal. */
const PUNCTUATION = /(=(?:(?!%2F)[^&/])*?|\+[br])[.,;!?]+$/i;
/** A cell, a row of a board, a parameter, or what could go on from a query after a space. */
const PART_OF_GAME = /\b[a-g]\d|[br.]{4}\/|&\w+=|\n\s*(\d|[br]\b)/i;

/**
 * The query of the link in `text`, or null if the text is no link.
 * @param {string} text
 */
export function pastedQuery(text) {
  const isBare = LINK.test(text) && !/^[<("“]/.test(text);
  const parts = isBare ? null : text.replace(COMMENT, "").match(QUOTED_LINK);
  const [, before = "", quoted = text, after = ""] = parts ?? [];
  const [link, query = "", fragment = ""] = quoted.match(LINK) ?? [];
  // A file of games may name its source, by a link that holds no game.
  if (!link || (text.includes("\n") && !/[?&](moves|position)=/.test(query))) return null;
  if (text.split("://").length > 2 || text.split(/\?[\w-]+=/).length > 2)
    throw new Error("this text has more than one link. Paste one at a time");
  if (PART_OF_GAME.test(`${before}${fragment}\n${after}`))
    throw new Error("part of this game stands outside its link. Paste the link or the moves alone");
  return query.replace(PUNCTUATION, "$1");
}
