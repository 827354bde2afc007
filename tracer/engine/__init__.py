"""Clustering in exact arithmetic. It records steps, and never prints or words anything."""
