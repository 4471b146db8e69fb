// Which URLs a tool may fetch, and how to store a text that holds one.

const URL_IN_TEXT = /https?:\/\/[^\s"<>]+/gi;

export const KEY_NAME = /key|token|secret|sig|auth|pass|credential/i;

/** Whether the user wrote this very URL, or allowed a prefix of it. One with anything added could carry data out. */
export function isGivenUrl(url: string, userText: string, allowedPrefixes: string[]): boolean {
  const wanted = normalised(url);
  const written = (userText.match(URL_IN_TEXT) ?? []).flatMap((found) => [found, found.replace(/[.,;:!?')\]]+$/, '')]);
  const isBelow = (prefix = ''): boolean => wanted === prefix || !!wanted?.startsWith(prefix.replace(/\/?$/, '/'));
  return !!wanted && (written.map(normalised).includes(wanted) || allowedPrefixes.map(normalised).some(isBelow));
}

/** A text as it may be stored: its URLs lose their passwords and keys. */
export function withoutKeys(text: string): string {
  return text.replace(URL_IN_TEXT, (url) =>
    url
      .replace(/\/\/[^/?#]*@/, '//[key]@')
      .replace(/([?&#][^=&?#]+=)[^&#]*/g, (pair, name) => (KEY_NAME.test(name) ? `${name}[key]` : pair)),
  );
}

function normalised(url: string): string | undefined {
  return URL.canParse(url) && /^https?:/i.test(url) ? new URL(url).href : undefined;
}
