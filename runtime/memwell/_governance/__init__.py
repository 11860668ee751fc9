"""What may change, and what follows from a change: lifecycle, removal, facts, evidence and tasks."""
