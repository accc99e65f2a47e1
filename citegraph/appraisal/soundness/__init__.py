"""How sound each scanned paper is, by all its ratings and whoever made them."""

from citegraph.appraisal.soundness.assessment import Assessment, assess_soundness

__all__ = ["Assessment", "assess_soundness"]
