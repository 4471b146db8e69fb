// One half of a position, such as "Lat 47.428", "W 121°24.81'" or "47 25 41 N".

export interface Angle {
  end: number;
  /** Signed by its minus or its hemisphere. */
  degrees: number;
  /** Known when a label or a hemisphere says so. */
  axis?: 'lat' | 'lon';
  hemisphere?: string;
  hasSign: boolean;
  /** Degrees, then any minutes and seconds. */
  parts: AnglePart[];
}

interface AnglePart {
  end: number;
  value: number;
  decimals: number;
  /** The unit after the number, such as ° or ', if it has one. */
  mark?: string;
  /** The garbled characters found in place of that mark, as the "?" in "47?25". */
  standIn?: string;
  /** Whether a dash, slash or underscore comes before it, as one would in a range or a date. */
  isJoined: boolean;
}

const HEMISPHERE = '(norte|north|south|sur|east|este|west|oeste|[nsewo])(?![a-z])';
const LABEL = /(lat(?:itude?)?|lon(?:g(?:itude?)?)?|lng)\.?"?\s{0,3}(?:[:=]|is\b)?\s{0,3}/iy;
const HEMISPHERE_BEFORE = new RegExp(String.raw`${HEMISPHERE}[.:]?\s{0,3}`, 'iy');
/** "w/in" and "w/o" are not west. */
const HEMISPHERE_AFTER = new RegExp(String.raw`\s{0,3}${HEMISPHERE}(?!/[a-z ])`, 'iy');
const SIGN = /[-+]/y;
const NUMBER = /(\d{1,3})(?:[.,](\d{1,20}))?(?!\d|\.\d)/y;
const BETWEEN_PARTS = /[-:_/]|\s{0,3}/y;
const MARKS = [
  /\s?([°*]|(?:degrees?|degs?|grados?|d)(?![a-z]))/iy,
  /\s?('(?!')|(?:minutes?|minutos?|mins?|m)(?=[nsewo]?(?![a-z])))/iy,
  /\s?("|''|(?:seconds?|segundos?|secs?)(?![a-z]))/iy,
];
/** Only after "25m" is the s of "41s" seconds, and not south. */
const LETTER_S = /(s)(?=[nsewo]?(?![a-z]))/y;
/** What a keypad or a wrong encoding turns a mark into: an escape, a few odd characters, or one letter. */
const STAND_IN =
  /&#?\w{2,6};|(?:[%=]c2)?[%=]b0|\\(?:u00|x)b0|(?:[a-df-mo-rt-vx-z]|\s)?[^\s\da-z.,:/_()[\]-]{1,8}|[a-df-mo-rt-vx-z](?=[nsew]?(?![a-z]))/iy;

/** Swaps look-alike characters one for one, so offsets still hold in the original. */
export function withPlainMarks(text: string): string {
  return text
    .replace(/[\u2010-\u2015\u2212\uff0d]/g, '-')
    .replace(/[º˚ᵒ]/g, '°')
    .replace(/[′‘’´`ʹʼ]/g, "'")
    .replace(/[″“”ʺ]/g, '"');
}

/** Every way to read an angle at `start`. Only the second angle can show where "47 25 121 24" divides. */
export function anglesAt(text: string, start: number): Angle[] {
  let at = start;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = matchAt(pattern, text, at);
    at += match?.[0].length ?? 0;
    return match;
  };
  const label = take(LABEL)?.[1];
  const before = take(HEMISPHERE_BEFORE)?.[1];
  const sign = take(SIGN)?.[0];

  const mended = partsAt(text, at, { takesStandIns: true });
  const readings = [partsAt(text, at), mended[0]?.standIn ? mended : []];
  return readings.flatMap((all) =>
    all.flatMap(({ end }, index) => {
      const spelling = { label, sign, parts: all.slice(0, index + 1) };
      const after = before ? null : matchAt(HEMISPHERE_AFTER, text, end);
      return [...toAngle(spelling, before, end), ...(after ? toAngle(spelling, after[1], end + after[0].length) : [])];
    }),
  );
}

export function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}

function partsAt(text: string, start: number, { takesStandIns = false } = {}): AnglePart[] {
  const parts: AnglePart[] = [];
  let at = start;
  for (const marks of MARKS) {
    const number = matchAt(NUMBER, text, at);
    if (!number) break;
    const [digits, whole, fraction = ''] = number;
    const isJoined = parts.length > 0 && '-_/'.includes(text[at - 1]);
    at += digits.length;
    const mark = matchAt(marks, text, at) ?? (parts[1]?.mark === 'm' ? matchAt(LETTER_S, text, at) : null);
    const standIn = takesStandIns && !mark ? matchAt(STAND_IN, text, at)?.[0] : undefined;
    at += (mark?.[0] ?? standIn ?? '').length;
    parts.push({
      end: at,
      value: Number(`${whole}.${fraction}`),
      decimals: fraction.length,
      mark: mark?.[1],
      standIn: standIn?.trim(),
      isJoined,
    });
    if (fraction) break;
    at += matchAt(BETWEEN_PARTS, text, at)?.[0].length ?? 0;
  }
  return parts;
}

/** Empty when the hemisphere contradicts the label. */
function toAngle(
  { label, sign, parts }: { label?: string; sign?: string; parts: AnglePart[] },
  hemisphereWord: string | undefined,
  end: number,
): Angle[] {
  const hemisphere = hemisphereWord?.[0].toUpperCase().replace('O', 'W');
  const labelled = label ? (/^lat/i.test(label) ? 'lat' : 'lon') : undefined;
  const axis = hemisphere ? ('NS'.includes(hemisphere) ? 'lat' : 'lon') : labelled;
  if (labelled && labelled !== axis) return [];

  const size = parts.reduce((sum, { value }, index) => sum + value / 60 ** index, 0);
  const isNegative = sign === '-' || hemisphere === 'S' || hemisphere === 'W';
  return [{ end, degrees: isNegative ? -size : size, axis, hemisphere, hasSign: !!sign, parts }];
}
