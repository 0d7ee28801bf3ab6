"""What the well-known names of columns say about them."""

import re

WORD_NAMES = """word words term entry headword token form spelling wordform lemma wordlist dictionary
wort mot palabra palavra parola woord ord słowo slovo слово""".split()  # the likeliest first
LONGEST_NAME = 40

_COUNT = "count|cnt|frequency|freq|score|occurrences?|occurences?|weight|zipf|probability|prob|hits"
_FOREIGN_COUNT = (
    "anzahl|häufigkeit|frequenz|fréquence|frecuencia|frequenza|frequência|aantal|antal|liczba|частота"
)
_FILLER = "words?|total|raw|log|abs|absolute|rel|relative|per|million|corpus|number|num|of|value|usage"
COUNT_NAME = re.compile(rf"n|({_FILLER})*(({_COUNT}|{_FOREIGN_COUNT})s?({_FILLER})*)+")
RANK_NAME = re.compile(rf"({_FILLER}|{_COUNT})*(rank|ranking|rang)")
# A column of words under one of these names is about the entries, and one of numbers is no count.
OTHER_NAME = re.compile(
    "id|index|no|(word)?length|len|letters|year|definitions?|meanings?|gloss|pos|partofspeech|notes?"
    "|.*sides|.*solution"  # in the game's own JSON
)


def plain_name(cell: str) -> str:
    """In lower case, and with only its letters."""
    return "".join(filter(str.isalpha, cell[:LONGEST_NAME].lower()))


def is_word_name(cell: str) -> bool:
    return cell.lower().strip("#: ").replace("_", "") in WORD_NAMES


def number_role(name: str) -> str | None:
    """What a plain name says that its numbers are, if it does."""
    return "rank" if RANK_NAME.fullmatch(name) else "count" if COUNT_NAME.fullmatch(name) else None


def is_known(name: str) -> bool:
    return name in WORD_NAMES or bool(number_role(name) or OTHER_NAME.fullmatch(name))


def explains(name: str) -> bool:
    return name == "lemma" or bool(OTHER_NAME.fullmatch(name))
