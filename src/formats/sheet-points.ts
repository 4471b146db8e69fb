// A workbook as a map: every sheet that has coordinates is read.
import type { Collector } from './collector.ts';
import { collectRows, noCoordinates, readMapTable } from './points.ts';
import { unreadable } from './refusals.ts';
import { describeSheets, readWorkbook } from './workbook.ts';

export async function collectSheets(bytes: Buffer, into: Collector): Promise<undefined> {
  const { label } = into;
  // A fire's containment is a percentage, however it is stored.
  const sheets = await readWorkbook(bytes, label, 'shown');
  if (sheets.length === 0) throw unreadable(label, 'is empty');
  const unread = [];
  for (const sheet of sheets) {
    const table = readMapTable(sheet.csv, label);
    into.unproject = undefined;
    if (await collectRows(table, into, sheet.numbers)) {
      if (sheet.isHidden) into.warn('odd-table', `${label}: read ${describeSheets([sheet])}, which is hidden.`);
      for (const doubt of sheet.doubts) into.warn('odd-table', doubt);
    } else unread.push({ ...sheet, columns: table.columns });
  }
  if (unread.length === sheets.length)
    throw noCoordinates((unread.find(({ isTable }) => isTable) ?? unread[0]).columns, label);
  if (unread.length > 0)
    into.warn('sheets-skipped', `${label}: skipped ${describeSheets(unread)}, with no coordinates.`);
}
