"""Importing hand histories, and statistics over the bets that were faced in them."""
