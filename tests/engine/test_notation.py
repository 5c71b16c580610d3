import pytest

from pbem.engine import notation
from pbem.engine.errors import MalformedError, Misreading


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("s-210 S-210X200 200-236", "S-210 S-210x200 200-236"),
        ("Start - 210, start-210 x 200;\r\n200 -> 236.", "S-210 S-210x200 200-236"),
        ("S–210 S—213 213−218", "S-210 S-213 213-218"),
        ("131→133×start", "131-133xS"),
        ("\ufeffS\u00a0-\u200b214", "S-110"),
        ("touch 3, Berühre 4 t5", "T3 T4 T5"),
        ("beru\u0308hre 3", "T3"),
        ("PASS.", "pass"),
        ("passe", "pass"),
        ("Ich verzichte", "pass"),
        ("Bleiben", "keep"),
        ("heim alle", "home all"),
        ("Home 336, 305 and 314", "home 210 305 336"),
    ],
)
def test_what_people_type_is_read(typed, written):
    assert str(notation.read(typed)) == written


@pytest.mark.parametrize(
    ("typed", "cause", "part"),
    [
        (" \n", Misreading.EMPTY, ""),
        ("S-210 " * 100, Misreading.TOO_LONG, ""),
        ("S-210 then 210-215", Misreading.NOT_UNDERSTOOD, "then 210-215"),
        ("S-210x", Misreading.NOT_UNDERSTOOD, "s-210x"),
        ("S-210 pass", Misreading.NOT_UNDERSTOOD, "pass"),
        ("home", Misreading.NOT_UNDERSTOOD, "home"),
        ("S-225", Misreading.UNKNOWN_FIELD, "225"),
        ("0-210", Misreading.UNKNOWN_FIELD, "0"),
        ("T0", Misreading.UNKNOWN_PLACE, "0"),
    ],
)
def test_what_is_no_notation_names_the_part_at_fault(typed, cause, part):
    with pytest.raises(MalformedError) as refused:
        notation.read(typed)
    assert (refused.value.cause, refused.value.text) == (cause, part)
