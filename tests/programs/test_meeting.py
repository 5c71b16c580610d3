import pytest

from pbem.services.accounts import programs
from pbem.store.players import Player

PERSON = Player(program=False, meets_programs=False)
WILLING = Player(program=False, meets_programs=True)
PROGRAM = Player(program=True, meets_programs=False)


@pytest.mark.parametrize(
    ("one", "other", "allowed"),
    [
        (PERSON, PERSON, True),
        (PERSON, WILLING, True),
        (PERSON, PROGRAM, False),
        (WILLING, PROGRAM, True),
        (PROGRAM, PROGRAM, True),
    ],
)
def test_a_program_meets_programs_and_people_who_allow_it(one, other, allowed):
    assert programs.may_meet(one, other) is programs.may_meet(other, one) is allowed
