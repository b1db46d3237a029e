"""The model interface, its local and API back ends, the call cache and spending."""
