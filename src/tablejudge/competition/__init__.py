"""The Game Master of a Battlechess competition: rosters, line-ups, missions, pilot files and the organiser."""
