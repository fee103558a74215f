"""Real players: importing their hands, and statistics over the bets that they faced."""
