"""Real players. The modules here say whose hands a question is about, and each package answers one kind."""
