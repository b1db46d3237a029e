"""From a reply to a verdict: rubric grading, choice extraction and text overlap."""
