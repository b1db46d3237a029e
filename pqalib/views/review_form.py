"""Importing this module puts it in the place of `views.review_form`, so it must be callable."""

import sys
from types import ModuleType

from pqalib.views.form import review_form


class _Callable(ModuleType):
    __call__ = staticmethod(review_form)


sys.modules[__name__].__class__ = _Callable
