"""The plain changes to the table that turns, attacks and effects all make."""
