"""An Apertium bilingual dictionary. It gives translations only, so it cannot bring a removed word back."""

from pathlib import Path
from xml.parsers import expat

from msgspec import Struct

from qorgan_lexicon.entries import PLAYABLE_CLASSES
from qorgan_lexicon.readers import names
from qorgan_lexicon.readers.reading import Options, Reading, open_text, senses_of, unreadable


class _Side(Struct):
    text: str = ""
    tag: str = ""
    """The first, which is the word class."""


class _Pairs:
    """Expat, unlike a tree of elements, knows line numbers. It fetches no external entity."""

    def __init__(self) -> None:
        self.found: list[tuple[int, tuple[_Side, _Side]]] = []
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self._in_section = self._in_entry = False
        self._open: tuple[_Side, ...] = ()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "section":
            self._in_section = True
        elif name == "e" and self._in_section and attributes.get("i") != "yes":
            self._in_entry = True
            self.found.append((self.parser.CurrentLineNumber, (_Side(), _Side())))
        elif name in ("l", "r", "i") and self._in_entry:
            left, right = self.found[-1][1]
            self._open = {"l": (left,), "r": (right,), "i": (left, right)}[name]
        elif name == "b":
            self._text(" ")
        elif name == "s":
            for side in self._open:
                side.tag = side.tag or attributes.get("n", "")

    def _end(self, name: str) -> None:
        if name in ("l", "r", "i"):
            self._open = ()
        self._in_entry &= name != "e"
        self._in_section &= name != "section"

    def _text(self, text: str) -> None:
        for side in self._open:
            side.text += text


def read(path: Path, options: Options, reading: Reading) -> None:
    pairs = _Pairs()
    with open_text(path, options) as file:
        try:
            pairs.parser.Parse(file.read(), True)
        except expat.ExpatError as error:
            raise unreadable(f"{path.name} is not well-formed XML: {error}.") from None
    texts = [[sides[side].text for _, sides in pairs.found] for side in (0, 1)]
    kazakh = max((0, 1), key=lambda side: (not names.is_latin(texts[side]), names.kazakh_share(texts[side])))
    language = reading.language(f"The {('right', 'left')[kazakh]} side", texts[1 - kazakh], options)
    if language == "kk" and not options.language:
        raise unreadable("Neither side is Russian or English, so the translations cannot be shown.")
    reading.unlisted_reason = "not in the lexicon, and a .dix file adds meanings only"
    for line, sides in pairs.found:
        word, translation = sides[kazakh], sides[1 - kazakh]
        classes = names.classes_named(word.tag) or ()
        if PLAYABLE_CLASSES.isdisjoint(classes):
            reading.skip(line, "a word class that does not play", f"{word.text}: {word.tag}")
        elif senses := senses_of([(translation.text, language)], classes):
            reading.take(line, word.text, (), senses)
        else:
            reading.skip(line, "no translation", word.text)
