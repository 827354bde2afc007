"""How much input we take."""

MOST_BYTES = 256 * 2**20
