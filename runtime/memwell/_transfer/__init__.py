"""Import, export, merge and copy."""
