"""Puzzle and progress routes, under /api/v1."""

from django.urls import path

from coach.api import progress

urlpatterns = [
    path("me/progress", progress.MyProgress.as_view()),
]
