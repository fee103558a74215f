"""Set-up for ./run and ./check. Not part of the installed package."""
