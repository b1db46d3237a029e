"""Plots, notebook displays and the figure gallery."""
