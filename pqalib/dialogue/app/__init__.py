"""APP: a doctor who keeps a differential and asks the most informative question."""
