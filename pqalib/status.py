"""What became of a case. A failure is a status, never a score."""

# Scored on what the reply says; a missing answer or a refusal counts as wrong.
SCORED = ("ok", "truncated", "unfinished", "unparsed", "refused")
# Left out of every mean, and tried again on the next run.
RETRIED = ("error", "judge_failed", "not_run")
STATUSES = (*SCORED, "too_long", *RETRIED)
