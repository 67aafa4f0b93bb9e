"""The rows of clubs and seasons."""

from clubs.models.club import Admission, Club, ClubReport, Membership, Role
from clubs.models.season import Evening, Season, Standing

__all__ = ["Admission", "Club", "ClubReport", "Evening", "Membership", "Role", "Season", "Standing"]
