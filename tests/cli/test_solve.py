"""The flags of ``solve`` reach the spot, and its figures reach the player."""

from overfold import Solution, Spot
from tests.reading import says, words


def test_the_command_and_the_page_give_the_defence_first(run, client):
    """Half of the bettor's hands are the nuts, and a pot-sized bet is called half of the time."""
    spot = {
        "board": "Ks9h5d2c7h",
        "oop_range": "AA,43s:0.75,J3s:0.75",
        "ip_range": "QQ",
        "pot": 10,
        "stack": 10,
    }
    flags = "--board Ks9h5d2c7h --oop AA,43s:0.75,J3s:0.75 --ip QQ --pot 10 --stack 10 --river-bet 100%"
    terminal = words(run(f"solve {flags} --target 0.01%").out)
    assert terminal.startswith(
        "Ks9h5d2c7h, pot 10, stack 10 After allin 10, in position defends 50%. MDF is 50%."
    )
    says(terminal, "EV # out of position, # in position. Solved to within", 7.5, 2.5)
    page = words(
        client.get("/solver", params=spot | {"river_bet": "100%", "target": "0.01%", "line": "allin"}).text
    )
    says(page, "In position defends # MDF #", 1 / 2, 1 / 2)
    for text in (terminal, page.replace("all-in", "allin")):
        says(text, "allin 10 # # # # # # #", 3 / 4, 1 / 2, 1 / 2, 1 / 2, 0, 1 / 3, 1 / 3)


def test_flags_describe_the_spot_that_a_file_would(run, tmp_path):
    (tmp_path / "spot.toml").write_text(
        'board = "Ks9h5d2c7h"\noop_range = "AA,43s"\nip_range = "QQ"\npot = 10\nstack = 40\nmax_raises = 1\n'
        'rake = { rate = "5%", cap = 3 }\nsizes.river = { bet = ["50%"], raise = ["3x"] }'
    )
    flags = (
        "--board Ks9h5d2c7h --oop AA,43s --ip QQ --pot 10 --stack 40 --max-raises 1 --rake 5% --rake-cap 3"
    )
    assert run(f"solve {flags} --river-bet 50% --river-raise 3x --save", tmp_path / "a.ofs").code == 0
    assert Solution.load(tmp_path / "a.ofs").spot.as_dict() == Spot.load(tmp_path / "spot.toml").as_dict()
