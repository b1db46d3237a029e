"""The `hf:` back end: transformers models on this machine."""
