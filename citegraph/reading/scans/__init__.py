"""Scans: JSON appraisals, as people and models really write them."""
