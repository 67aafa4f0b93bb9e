"""The rows of clubs and seasons."""

from clubs.models.club import Admission, Club, ClubReport, Membership, Role

__all__ = ["Admission", "Club", "ClubReport", "Membership", "Role"]
