"""Why a file in which no hand begins is skipped."""

import re

_SUMMARY = re.compile(r"Tournament #\d.{0,300}+\n(?:.{0,300}+\n){0,3}Buy-?[Ii]n|=== TOURNAMENT SUMMARIES")
_LANGUAGES = {
    "German": r"PokerStars.{0,12}(?:Hand|Spiel) Nr\.",
    "Italian": r"(?:Mano|Partita) (?:Zoom )?PokerStars",
    "Spanish": r"\nAsiento \d+:",
    "French": r"\nSiège \d+ ?:",
    "Portuguese": r"\nLugar \d+:",
    "Russian": r"\nМесто \d+:",  # noqa: RUF001
    "another language": r"PokerStars.{0,100}\d{9}.{0,300}\d:\d\d:\d\d",
}


def in_english_please(language: str) -> str:
    return (
        f"This is PokerStars in {language}. In its settings, under Playing History and Hand History, "
        "choose English as the language."
    )


def why_unknown(text: str) -> str:
    start = text[:2000]
    if _SUMMARY.search(start):
        return "is a tournament summary, not a hand history"
    for language, mark in _LANGUAGES.items():
        if "PokerStars" in start and re.search(mark, start):
            return f"is in words that Overfold does not read. {in_english_please(language)}"
    return "holds no hand history in a format that Overfold knows"
