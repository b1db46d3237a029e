"""A study's report: one HTML file that opens offline."""

from pqalib.views.report.page import write_report

__all__ = ["write_report"]
