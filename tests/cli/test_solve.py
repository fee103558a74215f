"""The flags of ``solve`` reach the spot."""

from overfold import Solution, Spot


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
