"""The title and the lesson of each composed puzzle, by its slug."""

from pbem.i18n import N_

TEXTS: dict[str, tuple[str, str]] = {
    "enter": (
        N_("Out of the start"),
        N_(
            "A piece leaves the start through any of the nine entries, which counts as its first"
            " field, and goes on along either circle."
        ),
    ),
    "walk": (
        N_("One die, one step"),
        N_(
            "A piece walks exactly one die's number along its circle, in either direction."
            " Dice that you do not need are waived."
        ),
    ),
    "touch": (
        N_("The touch"),
        N_(
            "With a piece on the pot, the die that shows the place's number touches the stone"
            " and earns its card."
        ),
    ),
    "gate": (
        N_("Through the gate"),
        N_("The gate lies on both circles. To get onto the small one, a step must end there."),
    ),
    "crossing": (
        N_("Changing circles"),
        N_("No step turns at a crossing. But a step that begins on one may choose its circle."),
    ),
    "jump": (N_("Leapfrog"), N_("Your own pieces are never in the way: you may jump them.")),
    "blocked": (
        N_("The long way round"),
        N_("A rival's piece cannot be jumped. But a circle has two directions."),
    ),
    "beam-circle": (
        N_("The circle rule"),
        N_(
            "Land exactly on a piece, your own too, and you beam it to any free field of that"
            " circle."
        ),
    ),
    "beam-home": (
        N_("No pot is safe"),
        N_("A piece that you land on in a small circle may be beamed back to the start."),
    ),
    "beam-neighbour": (
        N_("The neighbour rule"),
        N_(
            "A piece that you land on may be beamed next to another piece of its colour,"
            " however far away that is."
        ),
    ),
    "clear-the-way": (
        N_("Make way"),
        N_("You cannot jump a rival, but you can land on them and beam them out of your way."),
    ),
    "start-to-pot": (
        N_("From the start to the pot"),
        N_("Two pieces from the start can meet, and the beamed one may use the next die."),
    ),
    "two-touches": (
        N_("Two at a stroke"),
        N_("Each touch takes one die, so a turn can earn more than one card."),
    ),
    "touch-and-return": (
        N_("There and back again"),
        N_(
            "All nine of your pieces are out. A touch sends one to the start, from where it can"
            " enter again at once."
        ),
    ),
    "author-1": (
        N_("Mercury with 1, 3 and 9"),
        N_("The 1 must touch, so the other two dice have to fill the pot. Think of neighbours."),
    ),
    "author-2": (
        N_("Venus with 2, 5 and 7"),
        N_("The 2 must touch. Look for a field that lies on both of the place's circles."),
    ),
    "author-3": (
        N_("Earth with 1, 3 and 6"),
        N_("The 3 must touch, and a rival holds the pot. Only one side of the circle is open."),
    ),
    "which-rolls": (
        N_("Which rolls win?"),
        N_(
            "One die has to show the place's number. The other two must bring a piece to the pot,"
            " and pieces from the start may help."
        ),
    ),
}

DAILY = (
    N_("The daily puzzle"),
    N_("It takes all three dice, and you will have to beam a piece of your own."),
)
