"""Whether what a release answered is still answered. Objects may have gained keys."""


def lost(new, old, path=""):
    """Each difference, with where it is."""
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = [(key, new.get(key, "nothing"), value) for key, value in old.items()]
    elif isinstance(old, list) and isinstance(new, list) and len(new) == len(old):
        pairs = zip(range(len(old)), new, old, strict=True)
    else:
        return [] if new == old else [f"{path} was {old!r}, and is {new!r}"]
    return [each for key, now, then in pairs for each in lost(now, then, f"{path}/{key}")]
