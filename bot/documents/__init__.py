"""A file's bytes as text: Markdown for a document, and tab-separated rows for a spreadsheet.

formats  which format a file is, and the refusals that all formats share
plain    text in any encoding
written  DOCX, ODT, RTF and HTML
sheets   XLSX, XLS and ODS
pdf      the `lines` of a PDF, which `order` sorts and `pages` joins into paragraphs

Each library is imported when a file needs it, which is in a worker.
"""

from bot.documents.formats import check_size, text_of
from bot.documents.pages import PagesRead

__all__ = ["PagesRead", "check_size", "text_of"]
