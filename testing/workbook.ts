import { strToU8, zipSync } from "fflate";

const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

interface Hidden {
  sheets?: string[];
  /** Both count from 1, on every sheet. */
  rows?: number[];
  columns?: number[];
}

function sheetXml(rows: (string | number | null)[][], firstRow: number, hidden: Hidden) {
  const cell = (value: string | number | null, place: string) =>
    value === null
      ? `<c r="${place}" s="0"/>`
      : typeof value === "number"
        ? `<c r="${place}"><v>${value}</v></c>`
        : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const lines = rows.map((row, at) => {
    const cells = row.map((value, column) => cell(value, `${"ABCDEFGH"[column]}${firstRow + at}`));
    const flag = hidden.rows?.includes(firstRow + at) ? ' hidden="1"' : "";
    return `<row r="${firstRow + at}"${flag}>${cells.join("")}</row>`;
  });
  const columns = (hidden.columns ?? []).map((at) => `<col min="${at}" max="${at}" hidden="1"/>`);
  return `<worksheet ${main}><dimension ref="A1:XFD1048576"/><cols>${columns.join("")}</cols><sheetData>${lines.join("")}</sheetData></worksheet>`;
}

/** The smallest xlsx file that holds these sheets. */
export function workbook(
  sheets: Record<string, (string | number | null)[][]>,
  firstRow = 1,
  hidden: Hidden = {},
) {
  const named = Object.entries(sheets).map(([name, rows], at) => ({ name, rows, n: at + 1 }));
  const files = {
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${relationships}"><sheets>${named.map(({ name, n }) => `<sheet name="${name}" sheetId="${n}" state="${hidden.sheets?.includes(name) ? "hidden" : "visible"}" r:id="rId${n}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${named.map(({ n }) => `<Relationship Id="rId${n}" Type="${relationships}/worksheet" Target="worksheets/sheet${n}.xml"/>`).join("")}</Relationships>`,
    ...Object.fromEntries(
      named.map(({ rows, n }) => [`xl/worksheets/sheet${n}.xml`, sheetXml(rows, firstRow, hidden)]),
    ),
  };
  return zipSync(
    Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])),
  );
}
