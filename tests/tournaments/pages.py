"""What the tests of a tournament's pages share."""

from lxml import html

from harness import club

PAGE, ORGANISE = "/tournaments/1", "/tournaments/1/organise"


def words(page):
    return " ".join(html.fromstring(page.text).find(".//main").text_content().split())


def found(page, path):
    return html.fromstring(page.text).xpath(path)


def link(page, text):
    """The address of the first link that holds this text."""
    return found(page, f"//main//a[contains(., '{text}')]/@href")[0]


def lines(page):
    """Of the standings: each rank and name."""
    rows = found(page, "//table/tbody/tr")
    return [(int(row[0].text_content()), row.findtext(".//bdi").lower()) for row in rows]


def status(world, name, tournament_id=1):
    with world.site.reading() as tx:
        return club.part(tx, tournament_id, name).status


def started(world, members, **terms):
    club.organise(world, members, **terms)
    world.work()
