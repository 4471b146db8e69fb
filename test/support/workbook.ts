// Workbooks written as XML, so that a test can spell a cell as any program does.
import { zip } from './files.ts';

const TYPES = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const relations = (...each) =>
  `<Relationships>${each.map(([id, type, target]) => `<Relationship Id="${id}" Type="${TYPES}/${type}" Target="${target}"/>`).join('')}</Relationships>`;

/** A sheet has `rows`, or else is a chart. A cell is a value, null, `[number, format]` or its own XML. */
export function workbookParts(sheets, settings = '') {
  const formats = [];
  const cellOf = (cell) => {
    if (cell === null) return '<c/>';
    if (typeof cell === 'number') return `<c><v>${cell}</v></c>`;
    if (Array.isArray(cell)) return `<c s="${formats.push(cell[1])}"><v>${cell[0]}</v></c>`;
    return cell.startsWith('<c') ? cell : `<c t="inlineStr"><is><t><![CDATA[${cell}]]></t></is></c>`;
  };
  const xmlOf = ({ rows, merges = [] }) =>
    `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cellOf).join('')}</row>`).join('')}</sheetData><mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells></worksheet>`;
  return {
    ...Object.fromEntries(sheets.map((sheet, at) => [`xl/tab${at}.xml`, sheet.rows ? xmlOf(sheet) : '<chartsheet/>'])),
    '[Content_Types].xml': '<Types/>',
    '_rels/.rels': relations(['book', 'officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': `<workbook xmlns:r="${TYPES}"><workbookPr ${settings}/><sheets>${sheets.map(({ name = 'Data', state = 'visible' }, at) => `<sheet name="${name}" state="${state}" sheetId="${at + 1}" r:id="tab${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(
      ['styles', 'styles', 'styles.xml'],
      ['strings', 'sharedStrings', '/xl/sharedStrings.xml'],
      ...sheets.map(({ rows }, at) => [`tab${at}`, rows ? 'worksheet' : 'chartsheet', `tab${at}.xml`]),
    ),
    'xl/styles.xml': `<styleSheet><numFmts>${formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code.replaceAll('"', '&quot;')}"/>`).join('')}</numFmts><cellXfs><xf numFmtId="0"/>${formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`).join('')}</cellXfs></styleSheet>`,
  };
}

export const workbook = (sheets, settings) => zip(workbookParts(sheets, settings));
