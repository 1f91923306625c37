"""Lessons on declarer's play."""

from handrec.games.declaring.teacher import DeclaringTeacher

TEACHER = DeclaringTeacher
