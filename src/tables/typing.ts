// Decides which columns of text are numbers. A column that is ambiguous stays text, with a warning.
import type { Warning } from '../base/errors.ts';
import {
  type Amount,
  type DecimalMark,
  isEitherWay,
  isMissing,
  provenMark,
  toAmount,
} from '../formats/values/amounts.ts';
import { coordinateColumns } from '../formats/values/positions.ts';
import { namesDigits, namesId } from './names.ts';
import { type Cell, quoteCell, Table } from './table.ts';

export interface Typing {
  /** The file's delimiter, if it had one. Semicolons hint at decimal commas. */
  delimiter?: string;
  /** The decimal mark that the user gave, for a column whose cells do not show which it uses. */
  decimal?: DecimalMark;
}

/** What the text in one column could mean. */
export interface ColumnSurvey {
  /** The parsed value of each text that `Number` cannot be trusted with. Null is a missing value. */
  amounts: Map<string, Amount | null>;
  marks: Set<DecimalMark>;
  /** The first cell that is no number, or is in another unit than those before. */
  stray?: Cell;
  /** The first cell that could be read as two different numbers, such as 1.234. */
  eitherWay?: string;
  count: number;
}

/** Most cells match WHOLE or DECIMAL, and need no closer look. */
const WHOLE = /^(?:0|-?[1-9]\d{0,14})$/;
const DECIMAL = /^-?(?:0|[1-9]\d{0,14})\.(?:\d\d?|\d{4,})$/;
/** A leading zero, more digits than a double holds, a phone number, or an IP address. */
const LABEL = /^(?:0\d+|-?\d{16,}|\+\d[\d ]{9,}|(?:(?:1?\d?\d|2[0-4]\d|25[0-5])\.){3}(?:1?\d?\d|2[0-4]\d|25[0-5]))$/;
/** How spreadsheets are told to keep digits as text: '01545 or ="01545". */
const GUARDED = /^'(\d+)$|^="(.*)"$/;
const SAMPLED_CELLS = 200;

export function surveyOf(cells: Cell[]): ColumnSurvey {
  const survey: ColumnSurvey = { amounts: new Map(), marks: new Set(), count: 0 };
  const units = new Set<string>();
  let hasBare = false;
  for (const cell of cells) {
    if (cell === null) continue;
    if (typeof cell === 'boolean') return { ...survey, stray: cell };
    if (typeof cell === 'number' || WHOLE.test(cell)) {
      hasBare ||= Number(cell) !== 0;
    } else if (DECIMAL.test(cell)) {
      hasBare ||= Number(cell) !== 0;
      survey.marks.add('.');
    } else {
      if (survey.amounts.has(cell)) continue;
      const amount = isMissing(cell) ? null : toAmount(cell);
      if (amount === undefined) return { ...survey, stray: cell };
      survey.amounts.set(cell, amount);
      if (amount === null) continue;
      const mark = provenMark(amount);
      if (mark) survey.marks.add(mark);
      if (isEitherWay(amount)) survey.eitherWay ??= cell;
      if (amount.unit) units.add(amount.unit);
      else hasBare ||= (amount['.'] ?? amount[',']) !== 0;
    }
    // Dollars do not add to euros, and 0.5 beside 50% may or may not be the same.
    if (units.size > 1 || (hasBare && units.has('%'))) return { ...survey, stray: cell };
    survey.count++;
  }
  return survey;
}

/** `mark` matters only for cells that read either way. */
export function numbersFrom(cells: Cell[], { amounts }: ColumnSurvey, mark: DecimalMark = '.'): (number | null)[] {
  return cells.map((cell) => {
    const amount = typeof cell === 'string' ? amounts.get(cell) : undefined;
    if (cell === null || amount === null) return null;
    return amount ? (amount[provenMark(amount) ?? mark] as number) : Number(cell);
  });
}

export function onlyMark(marks: Set<DecimalMark>): DecimalMark | undefined {
  return marks.size === 1 ? [...marks][0] : undefined;
}

export function typeColumns(
  names: string[],
  columns: Cell[][],
  typing: Typing = {},
): { table: Table; warnings: Warning[] } {
  const degrees: number[] = (coordinateColumns(names) ?? []).filter((at) => /lat|lon|lng/i.test(names[at]));
  const surveys = columns.map((cells, at) => (namesDigits(names[at]) ? undefined : surveyOf(cells)));
  const isNumeric = surveys.map(
    (survey, at) => !!survey?.count && survey.stray === undefined && !areLabels(names[at], columns[at], survey),
  );
  // Coordinates are often pasted in with points, whatever the rest of the file uses.
  const fileMarks = new Set(
    surveys.flatMap((survey, at) =>
      survey && isNumeric[at] ? [...survey.marks].filter((mark) => mark === ',' || !degrees.includes(at)) : [],
    ),
  );
  const warnings: Warning[] = [];
  const typed = columns.map((cells, at): Cell[] => {
    const survey = surveys[at];
    const name = quoteCell(names[at]);
    if (!survey || !isNumeric[at]) {
      if (survey?.stray !== undefined && areMostlyNumbers(cells) && !namesId(names[at]))
        warnings.push({ code: 'mixed-column', message: `${name} stays text because of ${quoteCell(survey.stray)}.` });
      return cells.map(unguarded);
    }
    const { eitherWay, marks } = survey;
    if (eitherWay === undefined) return numbersFrom(cells, survey);
    // No latitude is in the thousands.
    if (degrees.includes(at)) return cells.map((cell) => asDegrees(cell));
    const shown = onlyMark(marks) ?? typing.decimal ?? (marks.size === 0 ? onlyMark(fileMarks) : undefined);
    if (shown) return numbersFrom(cells, survey, shown);
    const choice = `decimal "," or "."`;
    if (fileMarks.size > 1 || typing.delimiter === ';' || looksContinental(cells, survey)) {
      const message = `${name} stays text: ${quoteCell(eitherWay)} could be thousands or decimals. Retrieve it again with ${choice}.`;
      warnings.unshift({ code: 'ambiguous-number', message });
      return cells;
    }
    const amount = survey.amounts.get(eitherWay);
    const isUsual = eitherWay.includes('.') ? typing.delimiter !== '\t' : /[$£]/.test(amount?.unit ?? '');
    if (!isUsual) {
      const message = `In ${name}, ${quoteCell(eitherWay)} was read as ${amount?.['.']}; if wrong, retrieve it with decimal ",".`;
      warnings.unshift({ code: 'number-assumed', message });
    }
    return numbersFrom(cells, survey, '.');
  });
  return { table: new Table(names, typed, columns[0]?.length ?? 0), warnings };
}

function areLabels(name: string, cells: Cell[], { amounts }: ColumnSurvey): boolean {
  if ([...amounts.keys()].some((text) => LABEL.test(String(unguarded(text))))) return true;
  // Version 1.10 is not 1.1, nor part 12E3 twelve thousand.
  return namesId(name) && cells.some((cell) => typeof cell === 'string' && /\de|\.\d*[1-9]0+$/i.test(cell));
}

/**
 * Whether dots may separate thousands: nobody writes the decimal 1.200 beside 850, and euros seldom have three
 * decimals.
 */
function looksContinental(cells: Cell[], { amounts }: ColumnSurvey): boolean {
  const dotted = [...amounts].filter(([text, amount]) => amount && text.includes('.'));
  if (dotted.some(([, amount]) => amount?.unit === '€')) return true;
  return (
    dotted.some(([text]) => text.endsWith('0')) &&
    cells.some((cell) => typeof cell === 'string' && cell !== '0' && WHOLE.test(cell))
  );
}

export function areMostlyNumbers(cells: Cell[]): boolean {
  const filled = cells.slice(0, SAMPLED_CELLS).filter((cell) => cell !== null);
  return filled.filter((cell) => toAmount(String(cell))).length > filled.length * 0.6;
}

function asDegrees(cell: Cell): Cell {
  return typeof cell === 'string' ? (toAmount(cell)?.[cell.includes(',') ? ',' : '.'] ?? null) : cell;
}

/** A text column holds only text, so that 7 and "7" in one JSON field are one value. */
function unguarded(cell: Cell): Cell {
  if (typeof cell !== 'string') return typeof cell === 'number' ? String(cell) : cell;
  return cell[0] === "'" || cell[0] === '=' ? cell.replace(GUARDED, '$1$2') || null : cell;
}
