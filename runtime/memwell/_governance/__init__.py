"""Pure rules: lifecycle, supersession and evidence gates."""
