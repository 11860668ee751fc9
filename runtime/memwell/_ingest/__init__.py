"""From what a caller hands over to what is stored: reading, the pipeline, chunking and sealing."""
