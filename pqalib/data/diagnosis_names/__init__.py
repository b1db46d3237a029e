"""The names by which a diagnosis goes, in English and Chinese, and where a text uses them."""

from pqalib.data.diagnosis_names.giveaways import names_diagnosis
from pqalib.data.diagnosis_names.vocabulary import DIAGNOSES

__all__ = ["DIAGNOSES", "names_diagnosis"]
