import { UserError } from '../base/errors.ts';
import { oneLine, simplify, truncate } from '../base/text.ts';

/** Null is an empty cell. */
export type Cell = string | number | boolean | null;

/** A cell or a column's name, quoted for a message: short, and with no control characters. */
export function quoteCell(cell: Cell): string {
  return `"${truncate(oneLine(String(cell).slice(0, 200)), 40)}"`;
}

/** Rows of cells, kept by column. A column may be given lazily, so that a question about one reads no other. */
export class Table {
  readonly columns: string[];
  readonly rowCount: number;
  readonly #cells: (Cell[] | (() => Cell[]))[];

  constructor(columns: string[], cells: (Cell[] | (() => Cell[]))[], rowCount: number) {
    this.columns = columns;
    this.#cells = cells;
    this.rowCount = rowCount;
  }

  column(index: number): Cell[] {
    const given = this.#cells[index];
    const cells = typeof given === 'function' ? given() : given;
    this.#cells[index] = cells;
    return cells;
  }

  row(index: number): Cell[] {
    return this.columns.map((_, column) => this.column(column)[index]);
  }

  /** These rows, in this order. A row of -1 is empty. */
  pick(rows: ArrayLike<number>, columns = this.columns.map((_, index) => index)): Table {
    const picked = (index: number) => (): Cell[] => {
      const cells = this.column(index);
      const kept = new Array<Cell>(rows.length);
      for (let at = 0; at < rows.length; at++) kept[at] = rows[at] < 0 ? null : cells[rows[at]];
      return kept;
    };
    const names = columns.map((index) => this.columns[index]);
    return new Table(names, columns.map(picked), rows.length);
  }

  /** Forgives case, spaces and punctuation. */
  indexOf(name: string): number {
    const key = (text: string): string => simplify(text).replaceAll(' ', '');
    const spellings = [(text: string) => text, (text: string) => text.toLowerCase().replace(/[\s_]/g, ''), key];
    const found = spellings.map((spell) =>
      this.columns.filter((column) => spell(name) && spell(column) === spell(name)),
    );
    // "Margin" and "Margin %" are the same without punctuation, so a spelling that matches several columns is skipped.
    const [only] = found.find((columns) => columns.length === 1) ?? [];
    if (only !== undefined) return this.columns.indexOf(only);
    const similar = this.columns.filter((column) => key(column).includes(key(name)) || key(name).includes(key(column)));
    throw new UserError('column-not-found', `There is no column "${truncate(oneLine(name), 60)}".`, {
      hint: `Choose from: ${truncate([...new Set([...similar, ...this.columns])].join(', '), 300)}`,
    });
  }
}
