"""Positions and events as people see them: pictures, diagrams and sentences."""
