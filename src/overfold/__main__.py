"""``python -m overfold`` is the ``overfold`` command."""

from overfold.cli import main

if __name__ == "__main__":
    main()
