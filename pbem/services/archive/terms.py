"""The terms under which a finished game is indexed, and under which a search looks for it.

People appear by their id, so that a new name needs no new terms.
"""

from collections.abc import Mapping
from enum import StrEnum
from itertools import product, starmap

from pbem import i18n
from pbem.engine.events import Ending
from pbem.engine.position import MAX_PLAYERS
from pbem.services.games import titles
from pbem.store.archive import Outcome, words

_FRAGMENT = 3


class Length(StrEnum):
    """In turns. Bands and not a free range, since a band is one term."""

    SHORT = "1-25"
    MEDIUM = "26-50"
    LONG = "51-100"
    EPIC = "over-100"

    @classmethod
    def of(cls, turns: int) -> "Length":
        limits = ((25, cls.SHORT), (50, cls.MEDIUM), (100, cls.LONG))
        return next((band for limit, band in limits if turns <= limit), cls.EPIC)


def player(player_id: int) -> str:
    return f"p:{player_id}"


def winner(player_id: int) -> str:
    return f"w:{player_id}"


def kind(seats: int | None, band: Length | None, how: Ending | None) -> str:
    """None stands for any. Each combination is a term, since a rare one would be slow to find."""
    # Latecomers may follow those who left, so more than six can have sat at one table.
    return f"k:{min(seats, MAX_PLAYERS) if seats else ''},{band or ''},{how or ''}"


def title(text: str) -> set[str]:
    """Every three letters in a row, so that "runde" finds "Freitagsrunde"; short words whole."""
    return {
        f"t:{word[start : start + _FRAGMENT]}"
        for word in words(text)
        for start in range(max(len(word) - _FRAGMENT, 0) + 1)
    }


def of_game(
    text: str, seats: int, turns: int, how: Ending, people: Mapping[int, Outcome]
) -> set[str]:
    return {
        *starmap(kind, product((seats, None), (Length.of(turns), None), (how, None))),
        *map(player, people),
        *(winner(player_id) for player_id, outcome in people.items() if outcome is Outcome.WON),
        *title(text),
    }


def title_words(given: str, game_id: int, tournament_id: int | None = None) -> str:
    """What `needles` are looked for in. What the site adds is found in each language."""
    shown = []
    for language in i18n.LANGUAGES:
        with i18n.speaking(language):
            shown.append(titles.shown(given, game_id, tournament_id))
    return f" {' '.join(words(' '.join(dict.fromkeys(shown))))} "


def needles(text: str) -> list[str]:
    """A title matches a search for `text` if its `title_words` hold all of these."""
    return [word if len(word) >= _FRAGMENT else f" {word} " for word in words(text)]
