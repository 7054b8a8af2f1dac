"""Options that several lexicon commands share."""

import os
from collections.abc import Callable, Sequence
from typing import Any, cast

import click

from qorgan_contracts.lexicon import Language, WordClass
from qorgan_contracts.lexicon_admin import LONGEST_MEANING, Wording
from qorgan_lexicon.entries import tidy
from qorgan_lexicon.readers.names import classes_named


def text_up_to(longest: int) -> Callable[[str], str]:
    def text(value: str) -> str:
        value = tidy(os.fsencode(value).decode())
        if not 0 < len(value) <= longest:
            raise ValueError(f"it takes 1 to {longest} characters")
        return value

    return text


def word_class(name: str) -> WordClass:
    classes = classes_named(name)
    if not classes or len(classes) > 1:
        raise ValueError(f"«{name}» is not a word class, such as noun, «сын есім» or «наречие»")
    return cast(WordClass, classes[0])


def meaning(text: str) -> Wording:
    language, rest = (text[:2], text[3:]) if text.startswith(("kk:", "ru:", "en:")) else ("kk", text)
    return Wording(text_up_to(LONGEST_MEANING)(rest), cast(Language, language))


def reason_option[F: Callable[..., Any]](default: str | None = None) -> Callable[[F], F]:
    given: dict[str, Any] = {"default": default} if default else {"required": True}
    return click.option("--reason", type=text_up_to(500), help="Why, for the record.", **given)


def edit_options[F: Callable[..., Any]](command: F) -> F:
    """Gives a command `classes`, `added` and `removed`."""
    options: Sequence[tuple[str, str, Callable[[str], object], str]] = (
        ("--remove-meaning", "removed", meaning, "A meaning to take away, written as for --meaning."),
        ("--meaning", "added", meaning, "A Kazakh definition to add, or a gloss as ru:TEXT or en:TEXT."),
        ("--class", "classes", word_class, "A word class, such as noun or «зат есім»."),
    )
    for flag, name, kind, summary in options:
        option = click.option(flag, name, type=kind, multiple=True, help=f"{summary} May be repeated.")
        command = option(command)
    return command
