"""Players finding each other: open tables, challenges, rematches and the ladder."""
