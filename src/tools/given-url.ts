/** Whether the user wrote this very URL, or allowed a prefix of it. One with anything added could carry data out. */
export function isGivenUrl(url: string, userText: string, allowedPrefixes: string[]): boolean {
  const wanted = normalised(url);
  const written = (userText.match(/https?:\/\/[^\s"<>]+/gi) ?? []).flatMap((found) => [
    found,
    found.replace(/[.,;:!?')\]]+$/, ''),
  ]);
  const isBelow = (prefix = ''): boolean => wanted === prefix || !!wanted?.startsWith(prefix.replace(/\/?$/, '/'));
  return !!wanted && (written.map(normalised).includes(wanted) || allowedPrefixes.map(normalised).some(isBelow));
}

function normalised(url: string): string | undefined {
  return URL.canParse(url) && /^https?:/i.test(url) ? new URL(url).href : undefined;
}
