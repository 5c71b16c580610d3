from pbem.search.line import Line
from pbem.search.touch import wins


def find_win(position):
    line = next(wins(Line.begin(position)), None)
    return line.move if line else None
