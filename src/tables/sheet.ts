// A dataset is one table, and a workbook may have many.
import { UserError, type Warning } from '../base/errors.ts';
import { unreadable } from '../formats/refusals.ts';
import { describeSheets, readWorkbook, type Sheet } from '../formats/workbook.ts';

export async function chooseSheet(
  bytes: Buffer,
  label: string,
  wanted?: string,
): Promise<{ sheet: Sheet; warnings: Warning[] }> {
  const sheets = await readWorkbook(bytes, label, 'stored');
  if (sheets.length === 0) throw unreadable(label, 'is empty');
  const sheet = wanted
    ? sheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase())
    : (sheets.find(({ isTable, isHidden }) => isTable && !isHidden) ?? sheets[0]);
  if (!sheet)
    throw new UserError('bad-input', `${label} has no such sheet with rows.`, {
      hint: `It has ${describeSheets(sheets)}.`,
    });
  const warnings = sheet.doubts.map((message) => ({ code: 'odd-table', message }));
  const others = wanted ? [] : sheets.filter((other) => other !== sheet);
  if (others.length > 0) {
    const message = `Read ${describeSheets([sheet])}, and not ${describeSheets(others)}. Retrieve it again with sheet for another.`;
    warnings.unshift({ code: 'sheets-skipped', message });
  }
  return { sheet, warnings };
}
