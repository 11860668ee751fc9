"""The supervised actors, and the thread that they live on."""
