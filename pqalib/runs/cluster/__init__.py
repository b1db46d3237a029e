"""Cases on a Dask cluster. Workers compute; the call cache and the budget stay with the client."""
