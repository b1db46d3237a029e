"""Multiple-choice and open questions under each prompt setting."""
