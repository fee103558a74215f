from overfold.web.templating import PAGES

LONGEST_LINE = 140


def test_no_line_of_a_template_is_too_long_to_read():
    lengths = {
        f"{path.relative_to(PAGES.parent).as_posix()}:{number}": len(line)
        for path in PAGES.parent.rglob("*.html")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
    }
    assert "templates/base.html:1" in lengths
    assert [place for place, length in lengths.items() if length > LONGEST_LINE] == []
