"""The names by which a diagnosis goes, in English and Chinese, and where a text uses them."""

from pqalib.data.diagnosis_names.vocabulary import DIAGNOSES, names_diagnosis

__all__ = ["DIAGNOSES", "names_diagnosis"]
