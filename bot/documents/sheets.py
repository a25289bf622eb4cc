"""A spreadsheet's visible sheets, one after another, as rows with tabs between their cells."""

import csv
import io

from python_calamine import CalamineWorkbook, SheetVisibleEnum


def text_of(data: bytes) -> str:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    text = io.StringIO()
    rows = csv.writer(text, delimiter="\t", lineterminator="\n")
    for sheet in book.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible:
            continue
        for row in book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python():
            cells = [str(c).removesuffix(".0") if isinstance(c, float) else str(c) for c in row]
            if sum(map(bool, cells)) > 1:
                rows.writerow(cells)
            else:
                # A title or a paragraph, which must not be put in quotation marks.
                print("".join(cells), file=text)
        print(file=text)
    return text.getvalue()
