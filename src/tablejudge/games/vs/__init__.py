"""Vs. System."""
