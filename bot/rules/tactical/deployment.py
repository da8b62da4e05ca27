"""Putting tactical units on the field."""

from bot.rules.squares.deployment import Deployment
from bot.rules.tactical.board import Board
from bot.rules.tactical.design import derive

deployment = Deployment(Board, derive)
