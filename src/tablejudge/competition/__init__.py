"""The Game Master of Battlechess: rosters, line-ups, missions, pilot files and the organiser."""
