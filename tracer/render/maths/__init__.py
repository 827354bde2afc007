"""Numbers, formulas and tables of numbers, as every page writes them."""
