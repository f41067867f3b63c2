"""Many matches: simulation, statistics, the report, and the PettingZoo adapter."""
